// What all that lies on the desk shares: the window's light, the tooth of paper, hatching and washes.
// The desk's things are this many times their usual size.
uniform float desk_scale;
uniform vec3 paper;
uniform vec3 ink;
uniform vec3 accent;

#ifdef FRAGMENT

// Light that has come through thin card, or bounced about between its faces.
const vec3 GLOW_OF_CARD = vec3(0.17, 0.14, 0.1);

// How much of a pixel a line covers. One that is thinner than a pixel fades instead of breaking up.
float line_cover(float gap, float half_width, float blur) {
    return saturate((max(half_width, 0.5 * blur) - abs(gap)) / blur + 0.5) * min(2.0 * half_width / blur, 1.0);
}

// The shadow of at most one leaf in each square. `crowding` is the share of the squares that have one.
float leaves(vec2 place, float crowding, float softness) {
    vec4 luck = random_at(place);
    vec2 from = fract(place) - 0.5, stalk = normalize(luck.zw - vec2(0.3, 0.5) + 0.07 * sin(1.7 * time + 9.0 * luck.xy));
    float along = dot(from, stalk) / 0.46, aside = abs(from.x * stalk.y - from.y * stalk.x);
    float outside = aside - 0.19 * (1.0 - along * along) * (1.0 - 0.3 * along);
    return fall(-softness, softness, outside) * smoothstep(0.0, 0.25, crowding - luck.x) * fall(0.42, 0.5, length(from));
}

// The sun that gets through a place in the window, past its bars and the tree outside.
float window_light(vec2 place) {
    const vec2 PANE = vec2(46.0, 31.0), OPENING = vec2(72.0, 50.0);
    vec2 bars = (0.5 - abs(fract(place / PANE + vec2(0.66, 0.42)) - 0.5)) * PANE;
    vec2 open = smoothstep(0.35, 1.6, bars) * (1.0 - smoothstep(OPENING - 4.0, OPENING, abs(place)));
    vec2 swayed = place + vec2(0.5, 0.25) * sin(time * vec2(0.8, 1.13) + place.yx * 0.07);
    float crowding = 2.6 * value_noise(place * 0.07 + 3.0) - 1.05 + 0.014 * length(place);
    float lit = 1.0 - leaves(swayed / 5.2, crowding, 0.035);
    if (!LEAN) lit *= 1.0 - leaves(GOLDEN_TURN * (2.0 * place - swayed) / 6.5, crowding, 0.06);
    if (!LEAN) lit *= 1.0 - 0.8 * leaves(swayed * GOLDEN_TURN / 4.3, crowding, 0.1);
    return open.x * open.y * mix(0.1, 1.0, lit);
}

Surface desk_surface(vec3 albedo, vec3 normal, float gloss) {
    vec3 across = normalize(vec3(sun.z, 0.0, -sun.x));
    Surface it = lit_surface(albedo, normal, gloss);
    it.sunlit = window_light(vec2(dot(v_position, across), dot(v_position, cross(sun, across))) / desk_scale);
    it.fog = vec4(0.0);
    return it;
}

// The bumps of rough paper in raking light, from -1 to 1. Two octaves hand over to each other as the
// camera moves, so that there is always grain to see and it never slides.
float tooth(vec2 place, float blur) {
    float level = log2(max(blur * 2.2, blur * screen.y / 330.0)), size = exp2(floor(level));
    vec2 fine = GOLDEN_TURN * place / size, coarse = 0.5 * fine;
    if (LEAN) return mix(value_noise(fine), value_noise(coarse), fract(level)) * 1.4 - 0.7;
    return mix(value_noise(fine) - value_noise(fine + 0.55), value_noise(coarse) - value_noise(coarse + 0.55), fract(level)) * 1.6;
}

// Lines at even steps of a coordinate that is fixed to the thing. As it recedes, every second line
// thins away and the others take its ink, so that the tone stays and no line ever moves.
float hatching(float across, float darkness) {
    float blur = length(vec2(dFdx(across), dFdy(across))) + 1e-7;
    float level = log2(blur * max(screen.y / 105.0, 5.5)), spacing = exp2(floor(level));
    float number = floor(across / spacing + 0.5), is_odd = mod(number, 2.0);
    float half_width = 0.5 * darkness * (1.0 + fract(level) * (1.0 - 2.0 * is_odd));
    return line_cover(across / spacing - number, half_width, blur / spacing);
}

// What a coat of watercolour lets through. Pigment gathers at the rim as it dries, settles into the
// paper's tooth, and is pushed aside where water ran back. `inside` is how far the rim is.
vec3 watercolour(vec3 pigment, vec2 place, float inside, float grain) {
    float cloud = LEAN ? 0.2 + 0.6 * value_noise(place * 0.55) : fractal(place * 0.55), backrun = cloud + (LEAN ? 0.035 : 0.07 * value_noise(place * 7.0)) - 0.62;
    float density = 0.35 + 0.95 * (1.0 - cloud) + 0.6 * exp(-inside * 14.0) + 0.2 * exp(-inside * 2.5);
    density += backrun > 0.0 ? -0.2 * smoothstep(0.0, 0.01, backrun) : 0.22 * exp(backrun * 30.0);
    // Pigments are mixtures, which part as they spread.
    vec3 parted = LEAN ? vec3(1.0) : 1.0 + vec3(0.5, 0.0, -0.5) * (value_noise(place * 0.4 + 17.0) - 0.5);
    return pow(max(pigment, 0.004), parted * density * (0.86 + 0.16 * grain));
}

#endif
