// Rain water on the ground: the rings that drops make, and what it reflects.

// A ring spreads in each cell, again and again. This is the slope that it gives the water, and its crest.
vec3 ring_in(vec2 cells) {
    vec4 luck = random_at(cells);
    float age = fract(time * (0.8 + 0.4 * luck.a) + luck.r);
    vec2 offset = fract(cells) - 0.5 - 0.22 * (luck.ba - 0.5);
    float radius = length(offset) + 1e-4, front = (radius - 0.33 * age) / 0.055;
    float crest = square(saturate(1.0 - front * front)) * (1.0 - age) * smoothstep(0.0, 0.1, age);
    return vec3(offset / radius * front * crest, crest);
}

vec3 rings(vec2 place, vec2 blur) {
    vec3 sum = ring_in(place * 1.25);
    if (!LEAN) sum += ring_in(place.yx * 1.7 + 31.4).yxz;
    return sum * fall(0.035, 0.11, 0.5 * (blur.x + blur.y));
}

// The sky and, where the ground mirrors, all that stands on it, drawn out by `smear` picture heights.
vec3 reflection(vec3 ray, vec2 slope, float smear, int taps) {
    // With no mirror, it is the low sky, which is bright enough to pass for water.
    vec3 image = sky_gradient(ray * vec3(1.0, 0.3, 1.0)) * vec3(0.95, 1.15, 1.3);
    if (!LEAN && has_mirror > 0.0) {
        vec2 place = lit_pixel(v_position) / screen + slope * vec2(0.012, 0.03);
        float jitter = fract(dot(floor(lit_pixel(v_position)), vec2(0.7548777, 0.5698403)));
        image = vec3(0.0);
        for (int i = 0; i < taps; i++) {
            float shift = smear * (2.0 * (float(i) + jitter) / float(taps) - 1.0);
            image += textureLod(mirror_map, vec2(place.x, 1.0 - place.y + shift), 0.0).rgb / float(taps);
        }
    }
    // The mirror has no clouds, and without their light a puddle is a hole when seen from above.
    float cloud = value_noise(ray.xz / (0.25 - min(ray.y, 0.0)) * 2.2 + slope + 0.03 * time);
    return image + (horizon * 0.4 + sunlight * 0.03) * cloud * saturate(-3.0 * ray.y);
}

// `puddle` and `sheen` are from 0 to 1. The sheen is the blurred shine of what is only wet,
// which is drawn out the farther, the more `taps` it may take of the mirror.
Surface under_water(Surface it, vec2 blur, float puddle, float sheen, int taps) {
    vec3 ray = normalize(v_position - eye), ripple = rings(v_position.xz, blur);
    float grazing = square(square(1.0 - abs(ray.y)));
    float shine = mix(sheen * (0.1 + 0.8 * grazing), 0.5 + 0.45 * grazing, puddle);
    it.albedo *= 1.0 - shine;
    it.emission = reflection(ray, ripple.xy * (0.3 + 0.7 * puddle), mix(0.004 * float(taps), 0.001, puddle), taps) * shine;
    it.emission += (horizon * 0.42 + 0.04) * ripple.z * mix(0.16 * sheen, 1.0, puddle);
    return it;
}
