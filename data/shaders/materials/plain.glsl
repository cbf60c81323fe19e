// The dark glossy floor. settings[0]: its colour and the size of a tile. settings[1]: the colour of
// the seams. settings[2] and [3]: the centre and radius of a pool of light, and its colour.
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

vec4 shade() {
    vec2 place = v_position.xz / settings[0].w;
    float wear = fractal(place * 0.7), tile = random_at(place).r;
    float seam = seams(place, 0.006) + 0.3 * seams(place * 5.0, 0.012);
    float grazing = pow(1.0 - abs(normalize(eye - v_position).y), 3.0);
    float open = ambient_occlusion(), shine = sunshine(v_position, vec3(0.0, 1.0, 0.0));

    vec3 pool = settings[3].rgb * exp(-square(distance(v_position, settings[2].xyz) / settings[2].w));
    vec3 light = (sunlight * sun.y * 0.46 * shine + fill) * open;
    vec3 colour = (settings[0].rgb * light + pool * open) * (0.7 + 0.4 * wear + 0.2 * tile);
    colour += (settings[1].rgb + 2.0 * pool) * seam;

    vec2 ripple = (vec2(value_noise(place * 9.0), value_noise(place * 9.0 + 40.0)) - 0.5) * 0.002;
    vec3 image = mirrored(v_position, ripple, 0.003 + 0.014 * wear * wear + 0.003 * tile);
    colour += image * mix(0.12, 0.62, grazing * grazing) * (1.1 - 0.35 * wear * (1.0 - grazing));
    return vec4(fogged(colour, v_position), 1.0);
}

#endif
