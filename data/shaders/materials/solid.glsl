// Ordinary things. The vertex's surface gives grain and shine; v_first.rgb is a light around the rim,
// and v_first.w how thickly it is painted over in that colour.
// v_second is the colour of what has settled on it, such as snow, and how much.
// Uses: masonry keepsakes
#ifdef VERTEX

void shape() {
    if (v_surface == LEAF) v_position += wind(v_position) * a_data.x;
}

#else

// Small lettering grows bolder, so that no stroke falls between two pixels.
bool is_cut() {
    float texels = fwidth(v_data.y) * float(textureSize(font_map, 0).y);
    return v_surface == LETTERING && textureLod(font_map, v_data.xy, 0.0).r < 0.49 - min(0.012 * texels, 0.13);
}

Surface surface() {
    vec3 normal = facing_normal(), albedo = v_colour.rgb, p = v_local;
    // Fine grain fades out before it is small enough to shimmer.
    float close = fall(0.015, 0.06, pixel_size(v_position));
    float broad = 0.7 * (value_noise(p * 1.7) - 0.5);
    float fine = LEAN ? 0.0 : (value_noise(p * (v_surface == WOOD ? vec3(14.0, 1.5, 14.0) : vec3(22.0))) - 0.5) * close;
    float gloss = 0.15, through = 0.0, glow = v_colour.a;

    bool is_glazed = v_surface == STAINED_GLASS;
    Piece shard = shard_at(v_data.xz * (is_glazed ? mat2(1.7, 1.2, -1.7, 1.2) : mat2(1.15, 0.0, 0.0, 1.9)), is_glazed ? 0.35 : 0.55);
    vec3 shining = vec3(0.0);

    if (v_surface == CARD) {
        cut_card(albedo);
        albedo *= 1.0 + 0.12 * fine;
    } else if (is_glazed) {
        shining = glaze(shard, albedo, normal);
        gloss = 0.9;
        through = 0.8;
    } else if (v_surface == MOSSY_STONE) {
        weather(shard, broad + 0.12 * fine, albedo, normal);
        albedo *= 1.0 + 0.3 * fine;
    } else if (v_surface == PLASTER) {
        lay_masonry(albedo, normal);
        albedo *= 1.0 + 0.25 * broad + 0.1 * fine;
        gloss = 0.3;
    } else if (v_surface == WOOD) {
        albedo *= 1.0 + 0.2 * broad + 0.3 * fine;
        gloss = 0.35;
    } else if (v_surface == PAINT) {
        albedo *= 1.0 + 0.1 * broad;
        gloss = 0.75;
    } else if (v_surface == METAL) {
        albedo *= 0.75 + 0.35 * reflect(normalize(v_position - eye), normal).y;
        gloss = 0.9;
    } else if (v_surface == FABRIC) {
        float sheen = square(1.0 - saturate(dot(normal, normalize(eye - v_position))));
        albedo *= 0.95 + 0.15 * broad + 0.14 * fine + 0.4 * sheen;
        gloss = 0.0;
    } else if (v_surface == LEAF) {
        albedo *= 1.0 + vec3(0.8, 0.55, 0.2) * broad;
        through = 0.6;
    } else if (v_surface == STONE || v_surface == ASPHALT) {
        albedo *= 1.0 + 0.45 * broad + 0.22 * fine;
    } else if (v_surface == LAMP) {
        glow += 2.5;
    } else if (v_surface == LETTERING && !LEAN) {
        // Multisampling misses an edge that is cut out, so pale letters darken into it.
        float field = textureLod(font_map, v_data.xy, 0.0).r;
        albedo *= mix(1.0, 0.2 + 0.8 * saturate((field - 0.49) / (1.3 * fwidth(field) + 1e-4)), fall(0.002, 0.006, pixel_size(v_position)));
    }

    float settled = smoothstep(0.0, 0.1, normal.y + 0.45 * broad + 0.12 * fine - (1.25 - 0.75 * v_second.a)) * saturate(v_second.a * 8.0);
    albedo = mix(mix(albedo, v_second.rgb, settled), v_first.rgb, v_first.w);
    gloss *= 1.0 - settled;
    shining *= (1.0 - settled) * (1.0 - v_first.w);

    float rim = 1.0 - saturate(dot(normal, normalize(eye - v_position)));
    Surface it = lit_surface(albedo, normal, gloss);
    it.through = through;
    it.emission = shining * 0.6 + albedo * glow + v_first.rgb * (0.12 + 1.6 * rim * rim);
    return it;
}

#endif
