// The dark glossy floor.
uniform vec3 stone;
uniform float tile_size;
uniform vec3 seam_light;

#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// Lines a pixel wide at least, which fade rather than crowd together in the distance.
float seams(vec2 place, float width) {
    vec2 blur = fwidth(place), gap = abs(fract(place + 0.5) - 0.5);
    vec2 line = (1.0 - smoothstep(vec2(0.0), width + 1.2 * blur, gap)) * width / (width + blur);
    return max(line.x, line.y);
}

Surface surface() {
    vec2 place = v_position.xz / tile_size;
    float wear = fractal(place * 0.7), tile = random_at(place).r;
    float seam = seams(place, 0.006) + 0.3 * seams(place * 5.0, 0.012);
    float grazing = power(1.0 - abs(normalize(eye - v_position).y), 3.0);
    vec2 ripple = LEAN ? vec2(0.0) : vec2(value_noise(place * 9.0), value_noise(place * 9.0 + 40.0)) - 0.5;
    float mottle = 0.7 + 0.4 * wear + 0.2 * tile;

    Surface it = lit_surface(stone * mottle, normalize(vec3(0.02 * ripple, 1.0).xzy), 0.8);
    it.dust = 0.1 * square(mottle) + 0.5 * seam;
    it.emission = seam_light * seam;
    it.mirror = mix(0.12, 0.62, grazing * grazing) * (1.1 - 0.35 * wear * (1.0 - grazing));
    it.smear = 0.003 + 0.014 * wear * wear + 0.003 * tile;
    return it;
}

#endif
