// The room beyond the desk, far out of focus: windows full of leaves, and shelves of books between them.
uniform vec3 first_cloth;
uniform vec3 second_cloth;

#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// The discs that a lens makes of points of light.
float bokeh(vec2 place) {
    vec4 luck = random_at(place);
    float from = distance(fract(place), 0.4 + 0.2 * luck.xy);
    return fall(0.3, 0.38, from) * (0.8 + 0.6 * from) * square(luck.z) * (1.0 + 0.4 * sin(time * 1.3 + 20.0 * luck.w));
}

vec3 garden(vec2 place) {
    vec3 colour = mix(vec3(0.1, 0.22, 0.05), vec3(0.62, 0.72, 0.3), value_noise(place * 9.0));
    colour = mix(colour, vec3(0.95, 1.08, 1.2), smoothstep(0.4, 0.8, value_noise(place * 5.0 + 9.0) + 0.7 * place.y));
    return colour + vec3(0.75, 0.7, 0.42) * (bokeh(place * 17.0) + bokeh(GOLDEN_TURN * place * 21.0));
}

vec3 book(vec2 place, float height) {
    vec4 luck = random_at(place);
    vec3 cloth = luck.x < 0.3 ? first_cloth : luck.x < 0.6 ? second_cloth : vec3(0.75, 0.6, 0.42) * luck.w;
    return cloth * (0.15 + 0.5 * luck.y) * fall(-0.1, 0.1, height - 0.55 - 0.3 * luck.z);
}

vec3 shelves(vec2 place) {
    vec2 cell = place * vec2(26.0, 5.5) + vec2(0.0, 0.35);
    float height = fract(cell.y);
    vec3 books = mix(book(cell, height), book(cell + vec2(1.0, 0.0), height), smoothstep(0.2, 0.8, fract(cell.x)));
    float board = fall(0.02, 0.16, min(height, 1.0 - height));
    return mix(vec3(0.02, 0.014, 0.012) + 0.5 * books, vec3(0.16, 0.085, 0.04), board);
}

Surface surface() {
    vec3 ray = normalize(v_position - eye);
    // The sun shines in at the first of three windows.
    vec2 sunward = normalize(sun.xz);
    float bearing = atan(dot(ray.xz, vec2(-sunward.y, sunward.x)), dot(ray.xz, sunward));
    vec2 place = vec2(bearing, ray.y / max(length(ray.xz), 0.2));
    float from_window = abs(fract(bearing * 3.0 / TAU + 0.5) - 0.5) * TAU / 3.0;

    vec3 plaster = vec3(0.34, 0.27, 0.2) * (0.35 + exp(-3.0 * from_window) * 3.0);
    vec3 colour = mix(plaster, shelves(place), smoothstep(0.66, 0.7, from_window));
    vec2 bars = abs(fract(vec2(from_window, place.y) / vec2(0.26, 0.3) + vec2(0.5, 0.1)) - 0.5);
    float glass = fall(0.49, 0.53, from_window) * smoothstep(0.01, 0.09, min(bars.x, bars.y)) * step(-0.3, place.y);
    colour = mix(colour, garden(place), glass);
    return lit_at_corners(colour * mix(0.12, 1.0, smoothstep(-0.45, -0.2, place.y)));
}

#endif
