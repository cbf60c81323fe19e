// Shafts: a march through the mist that asks at each step whether the beacon reaches there.
// `picture` holds the surfaces. Alpha is the nearness at which the march stopped.
#ifdef FRAGMENT

// How much of the beacon's light the mist turns along a ray. Most goes straight on.
float scattered(vec3 ray) {
    float apart = distance(ray, beacon);
    if (daylight > 0.0) return 0.03 + 0.36 * exp(-1.4 * apart) + 0.15 * exp(-5.0 * apart);
    // An eclipse shines from its ring, and its middle stays dark.
    float beyond = apart - halo_radius;
    return (0.05 + 0.85 * exp(-3.0 * max(beyond, 0.0))) * mix(0.12 + 0.88 * smoothstep(-0.4 * halo_radius, 0.02, beyond), 1.0, halo_core);
}

// Streaks that run with the light, as if it came through a gap in the clouds.
float streaks(vec3 position) {
    vec3 right = normalize(cross(beacon, vec3(0.0, 1.0, 1e-3)));
    vec2 across = vec2(dot(position, right), dot(position, cross(right, beacon))) * 22.0 / mist_sphere.w;
    return 0.25 + 1.7 * smoothstep(0.35, 0.8, value_noise(across + time * vec2(0.11, 0.04)));
}

// Shadows fall towards a camera that faces the light, so shafts show in the mist before the subject,
// and mist behind it only veils them. It is thickened and thinned to suit, for a shot of any size.
float staged(float away) {
    return mix(1.7 * min(sqrt(14.0 / focus), 1.8), mix(0.3, 0.8, daylight), smoothstep(0.9, 1.7, away / focus));
}

vec4 shade() {
    float near = texelFetch(picture, ivec2(v_uv * vec2(textureSize(picture, 0))), 0).a;
    vec3 ray = normalize(ray_through(v_uv));
    float middle = dot(mist_sphere.xyz - eye, ray), radius = mist_sphere.w;
    float start = max(middle - radius, 0.0);
    float span = max(min(distance_along(ray, near), middle + radius) - start, 0.0);

    int steps = quality == 0 ? 6 : quality == 1 ? 12 : 16;
    float jitter = ordered_jitter(gl_FragCoord.xy), is_shadowed = step(1e-6, beacon_texel);
    vec3 light = daylight > 0.0 ? sunlight * 0.55 : halo_light, from_beacon = vec3(0.0), from_ground = vec3(0.0);
    float all_mist = 1e-6, lit_mist = 0.0;
    for (int i = 0; i < steps; i++) {
        // Steps are shorter close to the eye, where a shaft is wider in the picture.
        float share = (float(i) + jitter) / float(steps), crowding = start > 0.0 ? 0.5 * saturate(1.0 - start / radius) : 0.5;
        float away = start + span * mix(share, share * share, crowding);
        vec3 position = eye + ray * away;
        vec3 place = in_map(beacon_projection, position);
        float stride = span / float(steps) * mix(1.0, 2.0 * share, crowding);
        float amount = stride * staged(away) * mist_at(position) * fall(0.55 * radius, radius, distance(position, mist_sphere.xyz));
        float lit = mix(1.0, textureLod(beacon_map, place, 0.0), is_shadowed) * streaks(position);
        from_beacon += stained(light, stain_at(place)) * lit * amount;
        all_mist += amount;
        lit_mist += lit * amount;
    }
    // A long ray averages light and shade to grey. This gives the shafts their contrast back.
    from_beacon *= 0.1 + 1.1 * smoothstep(0.25, 1.35, lit_mist / all_mist);
    // The ground's glow is a thin layer, and gets steps of its own where the ray passes through it.
    const float LAYER = 3.5;
    float enters = max(eye.y - LAYER, 0.0) / max(-ray.y, 1e-4), leaves = ray.y > 0.0 ? max(LAYER - eye.y, 0.0) / ray.y : 1e4;
    float depth = clamp(min(distance_along(ray, near), leaves) - enters, 0.0, 30.0);
    int layer_steps = ground_glow_scale > 0.0 ? steps / 2 : 0;
    for (int i = 0; i < layer_steps; i++) {
        from_ground += ground_glow(eye + ray * (enters + depth * (float(i) + jitter) / float(layer_steps))) / float(layer_steps);
    }
    // Thick mist hides its own depths, so it never burns the picture out.
    from_beacon *= scattered(ray);
    from_beacon /= 1.0 + 1.3 * brightest(from_beacon);
    return finite(vec4(from_beacon + from_ground * 0.9 * depth / (3.0 + 0.6 * depth), near));
}

#endif
