// Fallen leaves, painted on the ground: layers of cells, each of which may hold one.

vec3 under_layer(vec3 ground, vec2 cells, float blur, float thickness) {
    vec4 luck = random_at(cells);
    vec2 heading = normalize(luck.ba - 0.501);
    vec2 p = mat2(heading.x, heading.y, -heading.y, heading.x) * (fract(cells) - 0.5 + 0.24 * (fract(luck.ba * 17.0) - 0.5));
    float size = 0.27 + 0.11 * fract(luck.a * 7.0), outside = outside_leaf(p / size) * size;
    float is_there = smoothstep(0.0, 0.03, thickness - luck.r);
    // It is folded along its midrib, and darkens the ground round it.
    vec3 leaf = leaf_colour(fract(luck.b * 11.0 + luck.r * 29.0)) * (0.88 + 0.14 * clamp(p.y / blur, -1.0, 1.0));
    ground *= 1.0 - 0.35 * is_there * fall(0.0, 0.07, outside);
    return mix(ground, leaf, is_there * saturate(0.5 - outside / blur));
}

// `blur` is the size of a pixel. Leaves that are too small to see leave only their mean colour.
vec3 littered(vec3 ground, vec2 place, vec2 blur, float thickness) {
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    float soft = 0.5 * (blur.x + blur.y);
    vec3 mean = mix(ground, vec3(0.6, 0.2, 0.03), 0.55 * thickness);
    vec3 near = mix(ground, vec3(0.36, 0.12, 0.025), 0.7 * smoothstep(0.35, 1.0, thickness));
    if (!LEAN) near = under_layer(near, place * 2.9 + 40.0, soft * 2.9, thickness);
    near = under_layer(near, TURN * place * 2.1, soft * 2.1, thickness * (LEAN ? 1.4 : 1.0));
    return mix(near, mean, smoothstep(0.1, 0.26, soft));
}
