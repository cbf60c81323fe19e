// A letter or a block as a slab of leaded glass in a brass rim.
// Uses: glass_jewels glass_nave
// Across its faces, in the mesh's own frame.
uniform vec3 face_axis;
uniform float pieces_a_metre;

#define TONE v_first.x
// How far its pieces stray from that tone, and how hot it is, from 0 to 1.
#define VARIETY v_first.y
#define HEAT v_first.z
#define SHAFT v_first.w
// At 1 its light is turned over about a height, as a lens would turn it.
#define IS_INVERTED v_second.x
#define WAIST v_second.y

VARYING float v_frontal;

#ifdef VERTEX

void shape() {
    v_frontal = abs(dot(a_normal, face_axis));
    v_position.y += in_stains * IS_INVERTED * 2.0 * (WAIST - v_position.y);
    // It colours the light before the window does.
    v_position += in_stains * sun * (1.0 + v_position.z - window_foot.z) / -sun.z;
}

#else

vec2 on_face() { return (face_axis.z > 0.5 ? v_local.xy : v_local.xz) * pieces_a_metre + 37.0 * v_second.z; }

vec3 colour_of(Piece piece) {
    return jewel(TONE + VARIETY * (piece.luck.z - 0.3) * (piece.luck.w > 0.8 ? 2.0 : 0.7));
}

bool is_cut() {
#ifdef SHAPE_ONLY
    Piece piece = piece_at(on_face());
    own_stain = vec4(colour_of(piece) * (0.6 + 0.4 * piece.luck.x) * mix(0.25, 1.0, smoothstep(0.02, 0.08, piece.from_edge)) * min(v_colour.a, 1.0), SHAFT);
#endif
    return false;
}

Surface surface() {
    vec2 place = on_face();
    Piece piece = piece_at(place);
    float blur = 0.7 * length(fwidth(place));
    vec3 normal = facing_normal(), ray = normalize(v_position - eye);
    vec3 light = sun_through(colour_of(piece), place, vec4(0.45 + 0.55 * piece.luck.x, piece.luck.yzw), blur) * v_colour.a;
    light = mix(light, incandescent(0.6 + 0.3 * piece.luck.x), HEAT);
    light *= past_lead(piece.from_edge, 0.026, blur) * mix(0.55, 1.0, smoothstep(0.0, 0.2, piece.from_edge + blur));
    vec3 mirrored_windows = windows_towards(reflect(ray, normal));

    Surface it = in_the_nave(vec3(0.05, 0.03, 0.012), normal, 0.9);
    vec3 rim = it.emission + vec3(1.0, 0.55, 0.18) * 0.15 * brightest(mirrored_windows);
    // Its cut sides show the same pieces, deeper.
    rim += light * colour_of(piece) * 0.5 * step(v_frontal, 0.05) * (0.3 + value_noise(v_local * 9.0));
    it.emission = mix(rim, light + 0.015 * mirrored_windows, smoothstep(0.97, 0.995, v_frontal));
    it.fog.a *= 0.5;
    return it;
}

#endif
