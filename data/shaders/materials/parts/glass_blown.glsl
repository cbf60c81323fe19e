// A rod or a bubble of clear, tinted glass. It needs `glass_nave` and `refraction`.
#ifdef FRAGMENT

// `thinness` runs from 0 to 1, where the glass is a hair and has nothing but its glint.
vec3 blown_glass(vec3 tint, vec3 normal, float depth, float thinness) {
    vec3 ray = normalize(v_position - eye), mirror_ray = reflect(ray, normal);
    float edge = mix(1.0 - abs(dot(normal, ray)), 0.6, thinness), edge2 = edge * edge;
    // Light takes a longer way through the rim, and comes out in a deeper colour.
    vec3 passed = pow(tint + 1e-3, vec3(0.35 + 1.2 * edge2));
    vec3 behind = refracted(normal, 1.45, depth);
    vec3 light = mix(behind, vec3(brightest(behind)), 0.45) * passed * 1.5 * (1.0 - 0.7 * square(edge2));
    // What has gone in is gathered on the far side, and comes back as a bright crescent.
    float crescent = smoothstep(0.25, 0.6, edge) * fall(0.62, 0.85, edge) * square(saturate(0.45 - 0.8 * dot(normal, sun + eye_up)));
    light += tint * (0.008 + 0.55 * crescent + 0.25 * brightest(sunbeam(v_position, vec3(0.0))) * edge);
    vec3 mirrored_windows = windows_towards(mirror_ray);
    light += mix(mirrored_windows, vec3(brightest(mirrored_windows)), 0.4) * (0.25 + 1.6 * square(edge2)) * (1.0 - 0.7 * thinness);
    // The candles, from over the eye's shoulder.
    return light + vec3(3.5, 2.6, 1.7) * (1.0 - thinness) * exp(90.0 * (dot(mirror_ray, normalize(0.9 * eye_up - 0.7 * eye_right - 0.4 * eye_forward)) - 1.0));
}

#endif
