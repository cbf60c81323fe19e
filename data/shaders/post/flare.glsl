// Draws the bright lights of a small level of the bloom out to each side.
#ifdef FRAGMENT

vec4 shade() {
    const int TAPS = 8;
    vec3 sum = vec3(0.0);
    for (int i = -TAPS; i <= TAPS; i++) {
        float across = float(i) / float(TAPS + 1);
        vec3 glow = textureLod(picture, v_uv + vec2(0.15 * across, 0.0), 0.0).rgb;
        sum += max(glow - 0.15, 0.0) * (1.0 - abs(across));
    }
    return vec4(sum * vec3(0.6, 0.8, 1.2) * lens_flare * 2.0 / float(TAPS), 0.0);
}

#endif
