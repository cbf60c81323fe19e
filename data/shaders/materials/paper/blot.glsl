// A stain on a square from -1 to 1, or a line of lettering. Its glow is its strength.
// v_first: a number of its own, how ragged it is, how hollow, and the share of the way round that it goes.
// Uses: paper_studio

#ifdef VERTEX

void shape() { v_position += (eye - v_position) * (0.0005 + 4e-6 * float(gl_InstanceID)); }

#else

float inside_stain() {
    vec2 place = v_local.xz, luck = vec2(v_first.x, 0.0);
    float rag = 0.7 * value_noise(place * 2.2 + luck) + 0.22 * value_noise(place * 7.0 + luck) + (LEAN ? 0.04 : 0.08 * value_noise(place * 24.0));
    return 0.98 - length(place) - v_first.y * rag;
}

float lettering() { return textureLod(font_map, v_data.xy, 0.0).r - 0.49; }

bool is_cut() { return v_surface == LETTERING ? lettering() < -0.1 : inside_stain() < 0.0; }

Surface surface() {
    vec2 place = v_local.xz;
    float inside = inside_stain(), field = v_surface == LETTERING ? lettering() : inside;
    float blur = length(fwidth(place)) * 0.7 + 1e-6;
    float cover = saturate(field / (fwidth(field) + 1e-5) + float(v_surface == LETTERING) * 0.5);
    vec3 colour = v_colour.rgb;
    if (v_surface != LETTERING) {
        float turn = atan(place.x, -place.y) / TAU, width = 0.05 + 0.13 * value_noise(place * 1.7 + v_first.x);
        float ring = fall(0.0, 0.015, inside - width * smoothstep(0.0, 0.03, v_first.w - fract(turn)) + 0.015);
        vec3 clear = watercolour(colour, place * 2.4 + v_first.x, min(inside, mix(1.0, abs(width - inside), v_first.z)) * 2.0, tooth(place, blur));
        // Blending cannot multiply, so the stain is as opaque as its darkest channel needs.
        float depth = 1.0 - min(clear.r, min(clear.g, clear.b));
        colour = paper * (clear - 1.0 + depth) / max(depth, 1e-3);
        cover *= depth * mix(1.0, 0.14 + 0.86 * ring, v_first.z);
    }
    cover *= v_colour.a;
    // In the plate of neurons there is no desk, and all is lit as the sheet behind it is.
    Surface it;
    if (desk_scale > 0.0) it = desk_surface(colour * cover, normalize(v_normal), 0.0);
    else it = lit_at_corners(0.85 * colour * cover);
    // Washes lie many deep, so at `low` only the window shades them.
    if (LEAN) it = lit_at_corners(colour * cover * (desk_scale > 0.0 ? mix(0.45, 0.95, it.sunlit) : 0.85));
    if (v_surface == LETTERING) it = lit_at_corners(0.95 * colour * cover);
    it.opacity = cover;
    return it;
}

#endif
