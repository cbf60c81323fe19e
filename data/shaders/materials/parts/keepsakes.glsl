// What blocks keep of the world that they come from. They build on `masonry`, and go by the slab's own
// coordinates in v_data.xz, and v_data.w is 1 on its two faces.
#ifdef FRAGMENT

float on_face() { return step(0.999, v_data.w) * step(v_data.w, 1.001); }

// Uneven pieces, in a lattice whose lines wander.
Piece shard_at(vec2 cell, float wander) {
    cell += wander * (vec2(value_noise(cell * 0.9 + 31.0), value_noise(cell.yx * 0.9)) - 0.5);
    cell.x += random_at(vec2(cell.y, 3.0)).g;
    vec2 within = fract(cell) - 0.5, inside = 0.38 - abs(within);
    float gap = 0.12 - length(min(inside, 0.0)) + max(min(inside.x, inside.y), 0.0);
    return Piece(gap, sign(within) * min(inside, 0.0) / 0.12, 1.0, random_at(cell + v_data.y * 900.0).r - 0.5);
}

// White card under a wash of its colour. Its bricks are only drawn on, and its edge is corrugated.
void cut_card(inout vec3 albedo) {
    Piece drawn = piece_at(v_data.xz, luminance(albedo) < 0.4);
    const vec3 WHITE = vec3(0.86, 0.83, 0.75), KRAFT = vec3(0.52, 0.34, 0.17), INK = vec3(0.04, 0.035, 0.06);
    float blur = pixel_size(v_position), wet = value_noise(v_data.xz * 0.8 + v_data.y * 300.0);
    float wash = smoothstep(0.27, 0.3, wet) * (0.8 + 0.25 * fall(0.3, 0.4, wet));
    float pen = fall(0.006, 0.013 + blur, drawn.gap) * 0.025 / (0.025 + 0.5 * blur) * step(0.5, drawn.bare);
    vec3 face = mix(mix(WHITE, albedo * (1.0 + 0.25 * drawn.shade * drawn.bare), wash), INK, pen);
    float flute = abs(v_data.y * 5.0 - 0.6 * sin((v_data.x + v_data.z) * 24.0));
    albedo = mix(KRAFT * mix(0.7, 0.3 + fall(0.15, 0.45, flute), fall(0.02, 0.07, blur)), face, on_face());
}

// Panes in lead. Returns the light that comes through them.
vec3 glaze(Piece pane, inout vec3 albedo, inout vec3 normal) {
    float blur = 2.2 * pixel_size(v_position);
    float is_glass = smoothstep(0.035 - blur, 0.055 + blur, pane.gap) * on_face();
    // Some panes have the block's own colour, and most do on a dark roof. The rest are from stock.
    const vec3 STOCK[4] = vec3[](vec3(0.9, 0.03, 0.04), vec3(0.03, 0.14, 0.95), vec3(0.03, 0.55, 0.14), vec3(1.0, 0.55, 0.04));
    vec3 own = albedo / max(brightest(albedo), 0.02);
    bool is_own = pane.shade > (luminance(albedo) < 0.25 ? -0.2 : 0.17);
    vec3 jewel = (is_own ? own * own : STOCK[int(fract(pane.shade * 7.0) * 3.99)]) * (0.55 + 0.4 * fract(pane.shade * 23.0));
    normal = tilted(normal, 0.2 * pane.shade * vec2(1.0, -0.6) * is_glass);
    albedo = mix(vec3(0.045, 0.045, 0.055), 0.62 * jewel, is_glass);
    return jewel * is_glass * (0.14 + 0.55 * smoothstep(0.0, 0.35, pane.gap));
}

// Weathered stones, with moss in their joints and on whatever faces the sky.
void weather(Piece stone, float patchy, inout vec3 albedo, inout vec3 normal) {
    const vec3 MOSS = vec3(0.11, 0.2, 0.025);
    float blur = 1.6 * pixel_size(v_position), joint = fall(0.01, 0.07 + blur, stone.gap) * on_face();
    float mossy = smoothstep(0.5, 0.62, 0.14 * normal.y + 0.34 * joint + 0.24 + 1.5 * patchy - 0.1 * on_face());
    normal = tilted(normal, 0.7 * stone.inward * on_face() * fall(0.02, 0.09, blur));
    // Dark stone is red and pale stone is sandy, because a green house would hide on its lawn.
    vec3 rock = mix(vec3(0.3, 0.085, 0.045), vec3(0.74, 0.6, 0.42), smoothstep(0.12, 0.45, luminance(albedo)));
    albedo = mix(albedo, rock, 0.8) * (0.9 + 0.45 * stone.shade * on_face());
    albedo = mix(albedo, MOSS * (1.0 + 1.5 * patchy), mossy) * (1.0 - 0.55 * joint);
}

#endif
