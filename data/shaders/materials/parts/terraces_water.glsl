// Still water, after `terraces_dawn`. Each paddy has a level of its own, so no one mirror image would
// do: it shows the sky, and a shadow that falls towards the eye stands for what casts it.
#ifdef FRAGMENT

// The tilt that a breeze gives it. Ripples fade before they are small enough to shimmer.
vec2 ruffled(vec3 place) {
    if (LEAN) return vec2(0.0);
    float breeze = smoothstep(0.35, 0.8, value_noise(place.xz * 0.3 - time * 0.25));
    vec2 waves = vec2(value_noise(place.xz * 13.0 + time * 1.1), value_noise(place.zx * 15.0 - time * 1.3)) - 0.5;
    return waves * (0.012 + 0.06 * breeze) * fall(0.01, 0.07, pixel_size(v_position) * land_scale);
}

vec3 water_light(vec2 tilt) {
    vec3 ray = reflect(normalize(v_position - eye), normalize(vec3(tilt.x, 1.0, tilt.y)));
    float glancing = 1.0 - abs(ray.y);
    // It leans towards the horizon, where the dawn is, so that it shines from above too.
    vec3 leaning = normalize(vec3(ray.x, 0.36 * abs(ray.y), ray.z)), sky = LEAN ? clear_sky(leaning) : clouded_sky(leaning, false);
    sky *= mix(1.2 + 0.15 * glancing, 0.85, has_mirror) * mix(0.55 + 0.35 * has_mirror, 1.0, unshadowed(v_position));
    if (LEAN) return sky;
    // Water on the plane y = 0 also shows what stands there, where a scene asks for the mirror.
    vec2 place = gl_FragCoord.xy / screen + 0.25 * tilt;
    vec4 image = textureLod(mirror_map, vec2(place.x, 1.0 - place.y), 0.0);
    return mix(sky, image.rgb * 0.75, has_mirror * smoothstep(0.0, 0.25, image.a) * fall(0.15, 0.5, -v_position.y));
}

// The share of a pixel that lies within `width` above a whole number.
float stripe(float place, float width, float blur) {
    vec2 ends = place + vec2(-0.5, 0.5) * blur, sums = floor(ends) * width + min(fract(ends), width);
    return (sums.y - sums.x) / blur;
}

#endif
