// The desert's floor, for the ground and for the road that it creeps over.

const vec3 RED_EARTH = vec3(0.27, 0.085, 0.036), SAND = vec3(0.48, 0.215, 0.075), CLAY = vec3(0.36, 0.19, 0.105);

// Above 0.5 the sand lies in drifts, which are drawn out along the wind.
float drift_at(vec2 place) { return fractal(place * vec2(0.06, 0.12) + vec2(3.0, 8.0)); }

// 1 within `half_width` of zero, fading where it is thinner than a pixel.
float stripe(float x, float half_width, float blur) {
    return saturate((half_width - abs(x)) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}

#ifdef FRAGMENT

// Earth and rippled drifts. Adds their slope to `slope`.
vec3 sand_at(vec2 place, float drift, vec2 blur, inout vec2 slope) {
    float deep = smoothstep(0.42, 0.56, drift), bend = value_noise(place * vec2(0.5, 0.8));
    float forks = LEAN ? 0.5 : value_noise(place * vec2(1.6, 2.1));
    float phase = place.x * 15.0 + place.y * 4.0 + 13.0 * bend + 4.5 * forks;
    float ripple = sin(phase + 0.6 * sin(phase)) * fall(0.04, 0.16, blur.x + 0.4 * blur.y);
    float swell = sin(place.x * 1.5 + place.y * 0.6 + 34.0 * drift + 1.5 * bend) * fall(0.4, 1.6, blur.x + blur.y);
    slope += vec2(1.0, 0.3) * (ripple * (0.02 + 0.15 * deep * (0.4 + forks)) + 0.06 * swell * deep);
    return mix(RED_EARTH * (0.9 + 0.3 * bend), SAND, 0.75 * deep + 0.4 * drift - 0.08);
}

// Lights the ground, with sand snaking over it and a mirage beyond.
Surface desert_floor(vec3 albedo, vec2 slope, float blur) {
    vec2 place = v_position.xz;
    float weave = sin(place.x * 0.31 + place.y * 0.4 + 0.7 * time);
    float snakes = value_noise(vec2((place.x - 7.0 * blown()) * 0.13, place.y * 1.3 + 0.7 * weave));
    float streaming = smoothstep(0.55, 1.0, snakes) * mood.z * (0.2 + 0.8 * gust()) * fall(0.3, 1.2, blur);
    // Grains stand up, so they catch a low sun that level ground would not.
    vec3 normal = normalize(normalize(v_normal) - vec3(slope.x, 0.0, slope.y) * (1.0 - streaming) + 0.2 * sun);
    // Under an orange sun the ground is deepened, or a yellow house would be lost on it.
    albedo *= mix(vec3(0.66, 0.56, 0.72), vec3(1.0), max(mood.x, 0.5 * max(mood.y, evening)));
    Surface it = lit_surface(mix(albedo, vec3(0.8, 0.52, 0.3), 0.5 * streaming), normal, 0.0);
    it.fog.a = mix(it.fog.a, 1.0, 0.9 * mirage(v_position));
    return it;
}

#endif
