// Leaves, and the wood that they grow on. A leaf has a random number of its own in its data's w.
// v_first.x says how much of the figure has gathered, and v_first.y whether it is a figure.
// Uses: bones terraces_dawn
#ifdef VERTEX

void shape() {
    follow_bones();
    if (v_surface != LEAF) return;
    vec4 luck = random_at(vec2(a_data.w * 256.0, a_data.w * 65536.0));
    // They blow in on a spiral, and settle from the feet up.
    float away = square(saturate(1.7 * (1.0 - v_first.x) - 0.7 + 0.3 * a_position.y + 0.25 * luck.a) * step(v_first.x, 0.999));
    float angle = TAU * luck.r + 5.0 * away + 0.8 * time;
    v_position += away * vec3(cos(angle) * (1.0 + 2.0 * luck.g), 2.2 * luck.b, sin(angle) * (1.0 + 2.0 * luck.g));
    v_position += v_first.y * v_normal * 0.007 * sin(time * 7.0 + 60.0 * luck.r + 40.0 * a_position.y);
}

#else

bool is_cut() { return v_surface != LEAF && v_first.x < 1.0 && v_local.y > 2.6 * v_first.x - 0.3 * value_noise(v_local * 18.0); }

Surface surface() {
    vec3 normal = facing_normal();
    float is_leaf = float(v_surface == LEAF), grain = value_noise(v_local * vec3(70.0, 7.0, 70.0));
    vec3 leaf = mix(forest * 1.2, v_colour.rgb * 1.15, sqrt(v_data.w));
    leaf = mix(leaf, blossom, v_first.y * step(0.97, v_data.w));
    vec3 wood = mix(vec3(0.05, 0.03, 0.018), vec3(0.3, 0.2, 0.12), grain);
    Surface it = outdoor_surface(mix(wood, leaf, is_leaf), normal, is_leaf * 0.9);
    it.gloss = 0.3 * is_leaf;
    it.emission = leaf * is_leaf * (0.12 + 1.6 * v_colour.a);
    return it;
}

#endif
