// A road of sintered hexagons (ASPHALT) between decks of tread plate (STONE), with dust blown over both.
// Uses: lots moon_regolith
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

const vec3 ORANGE = vec3(0.85, 0.24, 0.04), GUIDE_LIGHT = vec3(0.15, 0.8, 1.0);

// 1 within `half_width` of zero, fading where it is thinner than a pixel.
float band(float x, float half_width, float blur) {
    return saturate((half_width - abs(x)) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}

vec3 hexagons(vec2 place, float blur) {
    const vec2 CELL = vec2(1.0, 1.7320508);
    vec2 one = mod(place, CELL) - 0.5 * CELL, other = mod(place - 0.5 * CELL, CELL) - 0.5 * CELL;
    vec2 within = dot(one, one) < dot(other, other) ? one : other;
    float edge = 0.5 - max(abs(within.x), dot(abs(within), 0.5 * CELL)), close = fall(0.15, 0.6, blur);
    float shade = (luck_at(floor((place - within) * 2.0 / CELL + 0.5)).x - 0.5) * close;
    return mix(vec3(0.07, 0.075, 0.095) * (1.0 + 0.55 * shade), dust_colour(0.4), mix(0.1, band(edge, 0.028, blur), close));
}

vec3 deck(float along, float from_kerb, vec2 blur) {
    float plate = along / 2.0, stripes = band(fract(along + from_kerb) - 0.5, 0.25, blur.x);
    float slots = band(fract(along * 5.0) - 0.5, 0.2, 5.0 * blur.x) * band(from_kerb - 1.35, 0.55, blur.y);
    vec3 colour = vec3(0.3, 0.33, 0.38) * (0.85 + 0.3 * mix(luck_at(vec2(floor(plate), 5.0)).x, 0.5, saturate(blur.x)));
    colour *= 1.0 - 0.6 * max(band(fract(plate + 0.5) - 0.5, 0.015, 0.5 * blur.x), slots * fall(0.04, 0.12, blur.x));
    vec3 kerb = mix(ORANGE, vec3(0.7), mix(stripes, 0.5, smoothstep(0.2, 0.6, blur.x)));
    return mix(colour, kerb, saturate((0.32 - from_kerb) / blur.y + 0.5));
}

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5;
    float across = abs(place.y - road), widest = max(blur.x, blur.y), from_kerb = across - half_road;
    float drift = 0.6 * fractal(place * vec2(0.25, 0.6)) + 0.4 * smoothstep(1.2, 2.6, abs(from_kerb)) * step(0.0, from_kerb);
    vec3 albedo, glow = vec3(0.0);
    if (v_surface == STONE) {
        albedo = deck(place.x, from_kerb, blur);
    } else {
        float rut = abs(abs(across - 1.85 + 0.2 * sin(0.2 * place.x)) - 0.8);
        float tread = mix(smoothstep(-0.3, 0.3, sin((place.x + rut) * 21.0)), 0.5, smoothstep(0.04, 0.14, widest));
        albedo = mix(hexagons(place / 1.1, widest), dust_colour(0.6), band(rut, 0.2, blur.y) * tread * drift * 1.8);
        float dash = band(across, 0.08, blur.y) * mix(band(mod(place.x, 3.25) - 1.6, 0.7, blur.x), 0.43, smoothstep(0.6, 2.0, blur.x));
        glow = (3.0 * ORANGE * dash + GUIDE_LIGHT * band(from_kerb + 0.3, 0.045, blur.y)) * (0.35 + 0.9 * lamps_lit);
    }
    Surface it = dusty(mix(albedo, dust_colour(0.55), smoothstep(0.4, 0.62, drift)), normalize(v_normal), 1.0);
    it.emission = glow;
    return it;
}

#endif
