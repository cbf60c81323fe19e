// Grass in autumn and rain. It keeps out of puddles, and summer's flowers (FABRIC) are leaves caught in it.
// Uses: lots suburb_seasons suburb_blades
#ifdef VERTEX

void shape() {
    Tuft it = tuft();
    vec3 offset = blade_corner(it), colour = in_season(blade_colour(it), it.lawn);
    float leaves = autumn() * leaves_on_grass(it.root.xz);
    it.size *= (1.0 - 0.55 * leaves) * (1.0 - wetness() * smoothstep(-0.07, -0.01, flood_on_grass(it.root.xz)));
    v_data.xy = vec2(0.0);
    if (v_surface == FABRIC) {
        vec2 heading = vec2(cos(90.0 * a_data.z), sin(90.0 * a_data.z));
        vec3 along = vec3(heading.x, 0.3, heading.y), across = vec3(-heading.y, fract(7.0 * a_data.z) - 0.5, heading.x);
        it.size *= step(a_data.z, 2.5 * leaves) * autumn();
        v_data.xy = a_normal.xz * vec2(1.3, 0.9);
        offset = (along * v_data.x + across * v_data.y) * 0.13 + vec3(0.0, 0.7 * it.height, 0.0);
        colour = leaf_colour(fract(31.0 * a_data.z));
    }
    sprout(it, offset, colour);
}

#else

bool is_cut() { return outside_leaf(v_data.xy) > 0.0; }

Surface surface() { return lit_at_corners(v_colour.rgb * (v_data.y < 0.0 ? 0.8 : 1.0)); }

#endif
