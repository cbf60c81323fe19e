// The dry, swept colour of the road (ASPHALT) and its pavements (STONE).

// 1 within `half_width` of zero, fading where it is thinner than a pixel.
float band(float x, float half_width, float blur) {
    return saturate((half_width - abs(x)) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}

vec3 pavement(vec2 place, float blur, float grit) {
    float from_kerb = abs(place.y - road) - half_road - 0.3;
    vec2 slab = vec2(place.x, from_kerb / 0.69);
    slab.x += 0.5 * floor(slab.y);
    vec2 gap = abs(fract(slab + 0.5) - 0.5);
    float joint = max(band(gap.x, 0.018, blur), from_kerb > -0.1 ? band(gap.y, 0.026, blur / 0.69) : 0.0);
    vec3 stone = from_kerb < 0.0 ? vec3(0.52, 0.5, 0.46) : vec3(0.46, 0.39, 0.31);
    stone *= 0.8 + 0.24 * mix(random_at(slab).r, 0.5, saturate(blur * 2.0)) + 0.2 * fractal(place * 0.8) + 0.14 * grit;
    return mix(stone, vec3(0.13, 0.14, 0.07), 0.75 * joint);
}

vec3 asphalt(vec2 place, vec2 blur, float grit) {
    float across = abs(place.y - road), wear = fractal(place * vec2(0.1, 0.55));
    float tracks = square(sin((across - 0.25) * 1.95));
    vec3 colour = vec3(0.115, 0.112, 0.125) * (0.72 + 0.45 * wear + 0.14 * tracks + 0.35 * grit);
    colour = mix(colour, vec3(0.17, 0.145, 0.11), smoothstep(-0.7, 0.0, across - half_road) * wear);
    float tar = band(fractal(place * 0.16) - 0.5, 0.0025, 0.1 * length(blur)) * smoothstep(0.55, 0.7, value_noise(place * 0.11));
    float dash = band(across, 0.085, blur.y) * band(mod(place.x, 5.2) - 2.6, 1.2, blur.x);
    return mix(colour * (1.0 - 0.5 * tar), vec3(0.72, 0.69, 0.6), dash * (0.6 + 0.4 * value_noise(place * 5.0)));
}

vec3 paving(vec2 place, vec2 blur) {
    float grit = (value_noise(place * 24.0) - 0.5) * fall(0.02, 0.12, max(blur.x, blur.y));
    return v_surface == STONE ? pavement(place, max(blur.x, blur.y), grit) : asphalt(place, blur, grit);
}
