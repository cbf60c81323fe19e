// Planks: a lot's deck (WOOD), the boardwalk (ASPHALT) and its footways (STONE).
// Uses: lots
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

const vec3 WHITEWASH = vec3(0.55, 0.54, 0.43), TEAL = vec3(0.03, 0.2, 0.19), CORAL = vec3(0.55, 0.13, 0.08);

// 1 within `half_width` of zero, fading where it is thinner than a pixel.
float band(float x, float half_width, float blur) {
    return saturate((half_width - abs(x)) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}

// A paint's colour and cover: a compass rose under the house, and a line round the edge.
vec4 deck_paint(vec2 lot, float blur) {
    vec2 folded = vec2(max(abs(lot.x), abs(lot.y)), min(abs(lot.x), abs(lot.y)));
    vec2 diagonal = vec2(folded.x + folded.y, folded.x - folded.y) * 0.7071;
    float radius = length(lot), long_point = saturate((0.17 * (10.6 - folded.x) - folded.y) / blur + 0.5);
    float short_point = saturate((0.2 * (7.9 - diagonal.x) - diagonal.y) / blur + 0.5);
    bool is_lee = lot.x * lot.y * (abs(lot.x) - abs(lot.y)) > 0.0;
    vec4 paint = vec4(TEAL, band(radius - 8.5, 0.3, blur));
    paint = mix(paint, vec4(WHITEWASH, 1.0), band(radius - 9.05, 0.07, blur));
    paint = mix(paint, vec4(is_lee ? WHITEWASH : CORAL, 1.0), short_point);
    paint = mix(paint, vec4(is_lee ? TEAL : WHITEWASH, 1.0), long_point);
    return mix(paint, vec4(WHITEWASH, 1.0), band(folded.x - 12.1, 0.14, blur));
}

Surface surface() {
    vec2 place = v_position.xz, lot = on_lot(place);
    float across = abs(place.y - road);
    bool is_deck = v_surface == WOOD, is_footway = v_surface == STONE;
    // Planks run along `wood.x`. The boardwalk's are laid in chevrons.
    vec2 chevron = vec2(across + place.x, abs(mod(across, 3.7) - 1.85) - place.x) * 0.7071;
    vec2 wood = is_deck ? place : is_footway ? place.yx : vec2(across * 1.41, chevron.y);
    vec2 blur = fwidth(wood) + 1e-5;
    float widest = length(fwidth(place)) * 0.7 + 1e-5, width = is_deck ? 0.42 : 0.34;

    float row = floor(wood.y / width), along = is_deck ? wood.x / 4.2 + 0.37 * row : wood.x / 2.6;
    vec4 luck = mix(random_at(vec2(along, row)), vec4(0.5), smoothstep(0.2, 0.7, blur.y));
    vec2 from_joint = abs(fract(vec2(along, wood.y / width) + 0.5) - 0.5) * vec2(is_deck ? 4.2 : 2.6, width);
    float grain = mix(0.5, value_noise(wood * vec2(1.1, 26.0) + 90.0 * luck.b), fall(0.02, 0.07, blur.y));
    float weathering = value_noise(place * 0.33);

    vec3 albedo = mix(vec3(0.28, 0.16, 0.075), vec3(0.28, 0.23, 0.165), saturate(0.8 * luck.r + 0.7 * weathering - 0.25));
    albedo *= (is_deck ? 1.0 : is_footway ? 1.15 : 0.72) * (0.8 + 0.4 * luck.a);
    vec4 paint = is_deck ? deck_paint(lot, widest) : vec4(WHITEWASH, band(across - half_road - 0.12, 0.16, widest));
    paint = mix(paint, vec4(TEAL, 1.0), band(across, 0.2, widest));
    albedo = mix(albedo, paint.rgb, paint.a * saturate(0.2 + 0.5 * grain + 0.3 * luck.b + 0.25 * weathering));
    albedo *= 0.84 + 0.32 * grain;

    float gap = max(band(from_joint.y, 0.016, blur.y), band(from_joint.x, 0.012, blur.x));
    float nail = band(length(from_joint - vec2(0.09, 0.11)), 0.02, widest) * fall(0.02, 0.05, widest);
    albedo *= 1.0 - 0.85 * max(mix(gap, 0.08, smoothstep(0.12, 0.3, blur.y)), 0.8 * nail);
    // Worn wood is furry, so it catches a low sun that a true plane would not.
    return lit_surface(albedo, normalize(normalize(v_normal) + (0.5 - 0.6 * sun.y + 0.1 * luck.b) * sun), 0.3);
}

#endif
