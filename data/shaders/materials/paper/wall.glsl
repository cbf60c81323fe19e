// A line of ink, and the card that folds up along it; see src/sets/worlds/paper/folds.rs.
// A vertex lies on the line. Its normal points across that, and its data is when it is drawn, how far
// across and up it belongs, and what it is part of. `picture` is `City::cells`.
// Uses: paper_studio
// Of the flock's flight, and how long that takes in seconds.
uniform float moment;
uniform float flight_seconds;
uniform float wall_height;
// The colours of the card's backs.
uniform vec3 first_lining;
uniform vec3 second_lining;

const float LINE = 0.0, FRONT = 1.0, BACK = 2.0, EDGE = 3.0, PLAN = 4.0;

#ifdef VERTEX

void shape() {
    float part = a_data.w, age = (moment - a_data.x) * flight_seconds;
    v_first.x = part;
    if (part == PLAN) {
        v_position.y = a_position.y * (0.03 + 0.7 * wall_height);
        return;
    }
    vec3 across = normalize(a_normal), up = vec3(0.0, 1.0, 0.0);
    if (part == LINE) {
        // A nib spreads on the downstroke.
        v_position += across * a_data.y * (0.055 + 0.06 * abs(across.x + 0.5 * across.z)) + up * (0.018 + 0.006 * a_data.x);
        v_normal = up;
        return;
    }
    // It is cut free behind the nib, springs up, and quivers.
    float free = max(age - 0.22, 0.0), sprung = 1.0 - exp(-2.6 * free) * cos(4.6 * free);
    float angle = 0.25 * TAU * sprung;
    vec3 along = across * cos(angle) + up * sin(angle), face = up * cos(angle) - across * sin(angle);
    float width = wall_height * smoothstep(0.0, 0.2, free) * (0.96 + 0.08 * a_data.x);
    v_position += along * a_data.z * width + face * (a_data.y * 0.026 + 0.05 * cos(angle)) * min(width * 4.0, 1.0);
    v_normal = part == EDGE ? along : face * a_data.y;
}

#else

float birth() {
    if (v_first.x != PLAN) return v_data.x;
    vec4 cell = texelFetch(picture, clamp(ivec2(v_local.xz - 0.5 * v_normal.xz), 0, 999), 0);
    return dot(cell.rg, vec2(65280.0, 255.0)) / 65535.0;
}

bool is_cut() { return birth() > moment; }

Surface surface() {
    float part = v_first.x, blur = pixel_size(v_position), age = (moment - birth()) * flight_seconds;
    vec2 place = vec2((v_local.x + v_local.z) * 0.04, v_data.z * wall_height);
    float grain = tooth(place, blur), rim = (1.0 - v_data.z) * wall_height;
    vec3 lining = mix(first_lining, second_lining, smoothstep(0.35, 0.65, value_noise(v_local.xz * 0.006)));
    vec3 albedo = paper * (1.0 + 0.05 * grain);
    if (part == BACK) albedo *= watercolour(lining, place * 1.5, rim, grain);
    // Each course of the wall is ruled on it.
    float ruled = line_cover(place.y - 0.12, 0.004, blur) + line_cover(rim - 0.1, 0.004, blur);
    albedo = mix(albedo, ink, 0.5 * ruled);
    bool is_ink = part == LINE || part == EDGE;
    if (is_ink) albedo = ink;
    if (part == PLAN) albedo = accent * 0.8;
    Surface it = desk_surface(albedo, normalize(v_normal), is_ink ? exp(-0.5 * max(age, 0.0)) : 0.0);
    it.through = is_ink ? 0.0 : 0.55;
    it.emission = albedo * GLOW_OF_CARD * v_data.z;
    return it;
}

#endif
