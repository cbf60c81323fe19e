// Lawns, meadows and fields.
// Uses: lots
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// Beyond the gardens, a patchwork of fields with dark headlands.
vec3 fields(vec2 place, vec3 meadow) {
    vec2 warped = mat2(0.94, 0.34, -0.34, 0.94) * place / vec2(64.0, 46.0) + 0.5 * value_noise(place * 0.012);
    warped.x += 0.5 * floor(warped.y);
    vec4 field = random_at(warped);
    vec3 crop = mix(vec3(0.09, 0.2, 0.05), vec3(0.27, 0.36, 0.07), field.r);
    crop = mix(crop, vec3(0.5, 0.4, 0.11), step(0.76, field.b));
    vec2 edge = abs(fract(warped) - 0.5);
    crop *= 1.0 - 0.45 * smoothstep(0.455, 0.49, max(edge.x, edge.y));
    return mix(meadow, mix(crop, meadow, 0.25), smoothstep(55.0, 75.0, abs(place.y - road)));
}

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5;
    float nap = (value_noise(place * 9.0) - 0.5) * fall(0.05, 0.3, max(blur.x, blur.y));
    return turf(fields(place, grass_colour(place, blur.x)) * (1.0 + 0.3 * nap), 0.2);
}

#endif
