// Shafts of light: each pixel gathers the bright sky on its way to the sun or the halo.
#ifdef FRAGMENT

vec4 shade() {
    const int TAPS = 36;
    vec3 source = daylight > 0.0 ? sun : halo;
    float ahead = dot(source, eye_forward);
    vec2 goal = 0.5 + 0.5 * vec2(dot(source, eye_right), dot(source, eye_up)) / (ahead * half_extent);
    float jitter = ordered_jitter(gl_FragCoord.xy), dim = mix(0.12, 0.95, daylight);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        float along = (float(i) + jitter) / float(TAPS);
        vec4 tap = textureLod(picture, mix(v_uv, goal, along * 0.92), 0.0);
        float is_sky = fall(0.0, 0.04, tap.a), peak = brightest(tap.rgb);
        sum += tap.rgb * is_sky * min(max(peak - dim, 0.0), 1.2) / (peak + 1e-3) * (1.0 - 0.6 * along);
    }
    float reach = exp(-1.8 * distance(normalize(ray_through(v_uv)), source));
    return vec4(sum / float(TAPS) * reach * mix(1.1 - 0.75 * halo_core, 0.55, daylight) * smoothstep(0.5, 0.75, ahead), 0.0);
}

#endif
