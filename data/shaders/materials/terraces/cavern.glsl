// Stones under the hill. Far off, on a ball round the eye, more of them are only painted.
// Uses: terraces_gloom
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// Dim masses of rock, with rootlets hanging between them and chinks of day overhead.
vec3 far_wall(vec3 ray) {
    float masses = value_noise(ray * 4.5 + 3.0) + 0.3 * value_noise(ray * 13.0);
    float rootlets = value_noise(ray * vec3(46.0, 2.5, 46.0) + 2.0 * masses);
    float chinks = smoothstep(0.92, 1.05, masses) * smoothstep(0.25, 0.7, ray.y);
    return gloom(ray) * (1.0 + 0.3 * smoothstep(0.55, 0.7, masses) * (1.0 - 1.6 * smoothstep(0.55, 0.75, rootlets))) + sunlight * 0.4 * chinks;
}

Surface surface() {
    vec3 place = v_position, normal = facing_normal(), ray = normalize(place - eye);
    float patches = fractal(place * 1.4), grit = value_noise(place * 17.0), pits = value_noise(place.zxy * 6.0);
    float close = fall(0.01, 0.05, pixel_size(place));
    normal = normalize(normal + 0.45 * vec3(pits - 0.5, patches - 0.5, close * (grit - 0.5)));
    vec3 albedo = vec3(0.32, 0.26, 0.2) * (0.5 + 0.7 * patches + 0.4 * close * grit);
    albedo = mix(albedo, moss * (0.25 + 0.6 * grit), smoothstep(0.85, 1.05, 0.6 * normal.y + patches + 0.15 * grit));

    Surface it = buried_surface(albedo, normal, 0.15);
    // Fungal threads creep over it, along the contours of a noise.
    float threads = fall(0.0, 0.012 + pixel_size(place), abs(patches - 0.45)) * smoothstep(0.45, 0.8, pits);
    it.emission = (zenith + 0.25) * 0.3 * threads * fall(0.02, 0.06, pixel_size(place));
    if (distance(place, eye) > 2.0 * gloom_distance) it.fog = broken_into(vec4(far_wall(ray), 1.0), ray, gloom_distance);
    return it;
}

#endif
