// A region as a pane: poured cell by cell, set, and perhaps broken. `picture` is `City::cells`, and
// the rest is `Pane` in src/sets/worlds/glass/window.rs.
// Uses: glass_jewels glass_nave
#define POURED_FOR v_first.x
#define POURING_TAKES v_first.y
#define SET_FOR v_first.z
#define CRACKED_FOR v_first.w
#define TONE v_second.x
#define SHAFT v_second.y
#define GILDED v_second.z
#define DRAINED v_second.w

flat VARYING float v_is_face;
// Which corner of its shard, and seconds since that fell.
VARYING vec3 v_corners;
flat VARYING float v_fallen;

// Seconds for which cracks show before the first shard falls.
const float HOLDS = 0.3;
// The cells across one of the pieces that a pane is cut into.
const float PIECE = 17.0;

#ifdef VERTEX

void fall_apart() {
    v_corners = vec3(equal(vec3(a_data.w), vec3(0.0, 1.0, 2.0)));
    vec4 luck = random_at(a_data.xz * 3.0);
    vec3 middle = transform * vec4(a_data.xyz, 1.0), axis = normalize(luck.yzw - 0.499);
    v_fallen = max(CRACKED_FOR - HOLDS - 0.9 * luck.x * luck.x, 0.0);
    vec3 way = (vec3(luck.y - 0.5, 0.0, 0.5 + 1.6 * luck.z) - vec3(0.0, 2.6 * v_fallen, 0.0)) * v_fallen;
    // Only its face is left to fall.
    float kept = step(0.5, a_normal.y) * fall(2.8, 3.8, v_fallen), angle = v_fallen * (1.5 + 3.0 * luck.w);
    v_position = middle + way + tumbled(v_position - middle, axis, angle) * kept;
    v_position.y = max(v_position.y, 0.02);
    v_normal = tumbled(v_normal, axis, angle);
}

void shape() {
    v_is_face = abs(a_normal.y);
    v_corners = vec3(1.0);
    v_fallen = 0.0;
    if (CRACKED_FOR >= 0.0) fall_apart();
    // Wherever it is, it colours the light all the way from the window.
    v_position += in_stains * sun * (1.0 + v_position.z - window_foot.z) / -sun.z;
}

#else

vec4 cell() { return texelFetch(picture, ivec2(v_local.xz), 0); }

// Seconds since the glass reached this cell.
float age() { return POURED_FOR - cell().r * POURING_TAKES; }

// In cells.
float from_lead() { return textureLod(picture, v_local.xz / 1000.0, 0.0).b * 16.0; }

// The pane is cut into pieces, within a border.
struct Glass {
    vec3 colour;
    vec4 luck;
    float from_joint;
    float is_border;
};

Glass glass() {
    const float BORDER = 5.2;
    float inside = from_lead() - BORDER;
    Piece piece = piece_at(v_local.xz / PIECE);
    float tone = TONE + 0.085 * (piece.luck.z - 0.5) + (piece.luck.w > 0.95 ? 0.5 : 0.0);
    Glass it = Glass(jewel(tone), piece.luck, min(piece.from_edge * PIECE, abs(inside)), step(inside, 0.0));
    if (inside < 0.0) {
        it.luck = it.luck.wzyx;
        it.colour = mix(mix(jewel(TONE), light_jewel, 0.12) * 0.7, light_jewel, saturate(2.0 * GILDED));
    }
    it.colour = mix(it.colour, vec3(0.5, 0.5, 0.55), DRAINED * 0.3 * fall(0.0, 0.2, v_fallen));
    return it;
}

bool is_cut() {
#ifdef SHAPE_ONLY
    Glass it = glass();
    float passed = smoothstep(1.0, 2.5, from_lead()) * mix(0.45, 1.0, smoothstep(0.2, 1.2, it.from_joint)) * (0.55 + 0.45 * it.luck.x);
    own_stain = vec4(it.colour * passed * min(v_colour.a, 1.0) * smoothstep(0.0, 0.3, SET_FOR), 0.015 + 0.95 * SHAFT);
#endif
    return SET_FOR < 0.0 && (v_is_face < 0.5 || age() < 0.0 || cell().a > 0.25);
}

Surface surface() {
    float blur = 0.7 * length(fwidth(v_local.xz));
    vec3 corner_pixels = v_corners / max(fwidth(v_corners), 1e-6);
    Glass it = glass();
    vec3 light = sun_through(it.colour, v_local.xz / PIECE, it.luck, blur / PIECE) * 1.2 * v_colour.a * (1.0 + 0.4 * it.is_border * GILDED);
    light *= past_lead(it.from_joint, 0.42, blur) * mix(0.55, 1.0, smoothstep(0.0, 2.5, it.from_joint + blur)) * smoothstep(1.6 - blur, 2.0 + blur, from_lead());
    // A slab's cut edge is darker, and shows the colour deeper.
    if (v_is_face < 0.5) light = jewel(TONE) * jewel(TONE) * v_colour.a * (0.04 + 0.3 * value_noise(v_local.xz * 0.3) * sin(3.1 * v_local.y));

    if (SET_FOR < 0.7) {
        // It flows in ripples, and crusts over from the lead inwards.
        float since = max(age(), 0.0), flow = value_noise(v_local.xz * 0.12 + 0.5 * since);
        float ripples = 0.07 * sin(since * 15.0 + 5.0 * flow) * exp(-since) + 0.1 * (flow - 0.5) + 0.05 * (random_at(v_local.xz).r - 0.5) * exp(-4.0 * since);
        float heat = 0.24 + 0.44 * exp(-0.6 * since) * smoothstep(0.0, 7.0, from_lead() + 2.0) + 0.38 * exp(-5.0 * since) + ripples;
        light = mix(incandescent(heat), light, smoothstep(0.0, 0.2, SET_FOR - 0.35 * it.luck.y + 0.05));
    }
    vec3 normal = facing_normal(), mirror_ray = reflect(normalize(v_position - eye), normalize(normal + 0.2 * (it.luck.xyz - 0.5)));
    light += 0.01 * windows_towards(mirror_ray);
    if (CRACKED_FOR >= 0.0) {
        // Its cracks flash, and then each shard glints as it turns to the sun.
        float crack = fall(0.0, 0.5 + screen.y / 900.0, min(corner_pixels.x, min(corner_pixels.y, corner_pixels.z)));
        float glint = power(abs(dot(normal, normalize(sun + normalize(eye - v_position) + vec3(0.0, 0.0, 0.6)))), 14.0), is_loose = smoothstep(0.0, 0.15, v_fallen);
        light = light / v_colour.a * mix(v_colour.a, 0.7 + 2.2 * glint, is_loose) + 0.05 * glint * glint * is_loose;
        light += mix(jewel(TONE), vec3(1.0), 0.4) * crack * (0.5 + 2.0 * exp(-3.0 * CRACKED_FOR));
    }
    Surface surface = glowing_surface(light, 1.0);
    surface.fog.a *= 0.4;
    return surface;
}

#endif
