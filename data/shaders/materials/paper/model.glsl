// A room as a model in white card, with its paint for a roof and its windows drawn on in ink.
// v_first: the radius of the ball that it crumples into, how much colour it has, its height, and a number
// of its own. v_second: its middle and half its size, in cells. Its glow is how crumpled it is.
// Uses: paper_studio paper_rooms

// Flat, so that a side is measured along one axis all over.
flat VARYING vec3 v_own_normal;

#ifdef VERTEX

vec3 creases(vec3 place) { return vec3(value_noise(place), value_noise(place + 19.0), value_noise(place + 43.0)) - 0.5; }

void shape() {
    v_own_normal = a_normal;
    float crumpled = v_colour.a;
    if (crumpled == 0.0) return;
    vec3 metres = vec3(0.05, v_first.z, 0.05), middle = vec3(v_second.x, 0.5, v_second.y);
    vec3 from = a_position - middle, in_box = from / vec3(v_second.z, 0.5, v_second.w);
    vec3 ball = v_first.x * (normalize(in_box + 1e-3) * 0.9 + 0.75 * creases(in_box * 3.1 + v_first.w));
    vec3 crushed = mix(from * metres, ball, crumpled) + creases(from * metres * 1.3) * 1.5 * sqrt(crumpled) * (1.0 - crumpled);
    v_position = transform * vec4(middle + crushed / metres, 1.0);
}

#else

bool is_cut() { return false; }

// How much ink there is on a side (x), and how much of it is a pane (y). Each model has windows of its own.
vec2 facade(vec2 place, float blur) {
    vec4 kind = random_at(vec2(v_first.w, 3.0));
    vec2 bay = vec2(mix(0.48, 0.75, kind.r), mix(0.7, 0.9, kind.g));
    vec2 pane = bay * (kind.b < 0.2 ? vec2(0.4, 0.17) : kind.b < 0.45 ? vec2(0.16, 0.33) : vec2(0.23, 0.26));
    vec2 cell = (place - vec2(0.0, 0.22)) / bay, within = (fract(cell) - 0.5) * bay;
    within += 0.018 * (value_noise(place * 5.0) - 0.5);
    float arch = min(pane.x, pane.y) * step(kind.a, 0.4) * step(within.y, 0.0);
    vec2 beyond = abs(within) - pane + arch;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - arch;
    vec4 luck = random_at(cell + v_first.w * vec2(7.0, 13.0));
    float is_there = step(0.0, cell.y) * step(0.14, luck.r) * step((floor(cell.y) + 1.0) * bay.y, v_first.z - 0.15);
    float is_pane = fall(-blur, blur, outside), bars = is_pane * line_cover(min(abs(within.x), abs(within.y + 0.04)), 0.005, blur);
    float sill = line_cover(within.y - pane.y - 0.04, 0.01, blur) * step(abs(within.x), pane.x + 0.04);
    return is_there * vec2(max(max(line_cover(outside, 0.013, blur), bars), sill), is_pane * (0.25 + 0.75 * step(0.6, luck.g)));
}

Surface surface() {
    vec3 facet = normalize(cross(dFdx(v_position), dFdy(v_position)));
    vec3 normal = v_colour.a > 0.0 ? facet : facing_normal();
    float blur = pixel_size(v_position), coloured = min(v_first.y, 1.0), below_top = (1.0 - v_local.y) * v_first.z;
    bool is_lid = abs(v_own_normal.y) > 0.5;
    vec2 place = is_lid ? v_local.xz * CELL : vec2((abs(v_own_normal.x) > abs(v_own_normal.z) ? v_local.z : v_local.x) * CELL, below_top);
    float grain = tooth(place, blur), inside = inside_paint();

    // Paint has run over the edge of the roof, and down the side in drips.
    float run = 0.14 + 1.5 * power(value_noise(vec2(place.x * 5.0, v_first.w)), 7.0) + 0.12 * value_noise(vec2(place.x * 1.5, 3.0));
    vec3 paint = room_paint(is_lid ? inside : run - below_top, grain, blur);
    // The chosen are washed all over.
    paint *= pow(max(v_colour.rgb, 0.01), vec3(max(v_first.y - 1.0, 0.0) * (is_lid ? 0.0 : 0.4 + 0.5 * value_noise(place))));
    vec2 drawn = is_lid ? vec2(0.0) : facade(place, blur);
    paint *= mix(vec3(1.0), mix(v_colour.rgb, ink, 0.7), drawn.y * 0.95);
    vec3 albedo = paper * (1.0 + 0.05 * grain) * mix(vec3(0.55 + 0.45 * luminance(paint)), paint, coloured);
    albedo = mix(albedo, paper, 0.5 * (1.0 - coloured));

    float shade = hatching(place.x + place.y, is_lid ? 0.0 : 0.2 * fall(-0.3, 0.1, dot(normal, sun)));
    float outline = is_lid ? 0.0 : line_cover(below_top, 0.03, blur) + line_cover(v_local.y * v_first.z, 0.03, blur);
    albedo = mix(albedo, ink, saturate(0.85 * drawn.x + outline + 0.25 * shade));
    Surface it = desk_surface(albedo, normal, 0.0);
    // In the air it has left the leaves' shadows, and the whole sheet lights it from below.
    float aloft = smoothstep(6.0, 12.0, v_position.y) * saturate(v_first.y - 1.0);
    it.sunlit = max(it.sunlit, aloft);
    it.emission = albedo * GLOW_OF_CARD * (1.6 * aloft + (is_lid ? 0.3 : 0.5 + 0.7 * v_local.y));
    return it;
}

#endif
