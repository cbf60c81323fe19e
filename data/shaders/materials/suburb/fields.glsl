// Beyond the gardens, a patchwork of fields with dark headlands. In autumn they are stubble and plough.
// Uses: lots suburb_seasons
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

vec3 harvested(vec4 field, float furrow) {
    vec3 stubble = mix(vec3(0.4, 0.22, 0.045), vec3(0.62, 0.43, 0.11), field.r) * (1.0 + 0.1 * furrow);
    vec3 earth = vec3(0.2, 0.095, 0.05) * (1.0 + 0.3 * furrow);
    return field.b > 0.76 ? earth : field.b < 0.2 ? vec3(0.2, 0.24, 0.055) : stubble;
}

Surface surface() {
    vec2 place = v_position.xz;
    vec2 warped = mat2(0.94, 0.34, -0.34, 0.94) * place / vec2(64.0, 46.0) + 0.5 * value_noise(place * 0.012);
    float furrow = (abs(fract(warped.x * 20.0) - 0.5) * 4.0 - 1.0) * fall(0.15, 0.4, fwidth(warped.x) * 20.0);
    warped.x += 0.5 * floor(warped.y);
    vec4 field = random_at(warped);
    vec3 crop = mix(vec3(0.09, 0.2, 0.05), vec3(0.27, 0.36, 0.07), field.r);
    crop = mix(crop, vec3(0.5, 0.4, 0.11), step(0.76, field.b));
    crop = mix(crop * mix(vec3(1.0), SOAKED, wetness()), harvested(field, furrow), autumn());
    vec2 edge = abs(fract(warped) - 0.5);
    crop *= 1.0 - 0.45 * smoothstep(0.455, 0.49, max(edge.x, edge.y));
    vec3 meadow = in_season(meadow_colour(place) * (0.8 + 0.3 * value_noise(place * 1.1)), 0.0);
    return turf(mix(meadow, crop, 0.75 * smoothstep(55.0, 75.0, abs(place.y - road))), 0.2);
}

#endif
