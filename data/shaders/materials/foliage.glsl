// Leaves, which are small and many, and so are lit at their corners.
#ifdef VERTEX

void shape() {
    v_position += wind(v_position) * a_data.x;
    vec3 albedo = v_colour.rgb * (1.0 + vec3(0.56, 0.38, 0.14) * (value_noise(v_local * 1.3) - 0.5));
    Surface leaf = lit_surface(albedo, v_normal, 0.15);
    leaf.through = 0.6;
    v_colour.rgb = seen(leaf);
}

#else

bool is_cut() { return false; }

Surface surface() { return lit_at_corners(v_colour.rgb); }

#endif
