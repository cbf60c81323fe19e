// Leaves, which are many and overlap, and so have a cheaper material than `solid`.
#ifdef VERTEX

void shape() {
    v_colour.rgb *= 1.0 + vec3(0.8, 0.55, 0.2) * 0.7 * (value_noise(v_local * 1.3) - 0.5);
    v_position += wind(v_position) * a_data.x;
}

#else

bool is_cut() { return false; }

Surface surface() {
    Surface it = lit_surface(v_colour.rgb, facing_normal(), 0.15);
    it.through = 0.6;
    return it;
}

#endif
