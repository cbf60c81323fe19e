// The mountains on the horizon. The specks are laid side by side as a ring of land round the camera.
// Uses: lots moon_regolith

const float NEAREST = 800.0, FARTHEST = 2100.0, FOOT = -130.0;

// The height at a place, taken from the camera. They part for the road, and for the Earth.
float massif(vec2 place) {
    float reach = length(place), depth = (reach - NEAREST) / (FARTHEST - NEAREST);
    float crest = 1.0 - abs(2.0 * swell(turned(0.6) * place / 520.0 + 11.0).z - 1.0);
    float bulk = 0.42 * crest + 0.38 * swell(place / 310.0 + 5.0).z + 0.2 * swell(turned(1.9) * place / 140.0).z;
    float across = place.y / reach, tallest = 215.0 + 270.0 * smoothstep(0.04, 0.4, abs(across + 0.02)) * smoothstep(-0.95, -0.62, across);
    return FOOT + tallest * bulk * (0.5 + 0.7 * bulk) * smoothstep(-0.15, 0.75, depth);
}

VARYING float v_sunlit;

#ifdef VERTEX

void shape() {
    // place.json asks for two specks for each cell. `low` has a third as many.
    int columns = LEAN ? 128 : 256, rows = LEAN ? 8 : 12, cell = gl_VertexID / 6, corner = gl_VertexID % 6;
    int column = (cell + ((0x16 >> corner) & 1)) % columns, row = cell / columns + ((0x34 >> corner) & 1);
    float bearing = TAU * float(column) / float(columns);
    vec2 place = vec2(cos(bearing), sin(bearing)) * mix(NEAREST, FARTHEST, float(row) / float(rows));
    float height = massif(place), clearance = 99.0;
    for (float far = 70.0; far < 400.0; far *= 2.0) clearance = min(clearance, height + sun.y * far - massif(place + sun.xz * far));
    v_sunlit = smoothstep(-14.0, 10.0, clearance);
    v_normal = normalize(vec3(height - massif(place + vec2(20.0, 0.0)), 13.0, height - massif(place + vec2(0.0, 20.0))));
    v_local = vec3(place.x, height, place.y);
    v_position = v_local + vec3(eye.x, 0.0, eye.z);
}

#else

bool is_cut() { return false; }

Surface surface() {
    Relief it = bare_relief(normalize(v_normal));
    // Slopes are seen end on, so their grain is laid by height as much as by depth.
    it.place = v_local.xz * (1.0 + v_local.y / 1100.0);
    it.blur = 0.6 * fwidth(it.place) + 1e-5;
    float highland = 0.7 + 0.7 * roughen(it, 120.0, 0.7, 0.22) + 0.4 * roughen(it, 41.0, 1.8, 0.18);
    if (!LEAN) roughen(it, 15.0, 2.5, 0.12);
    dig(it, 210.0, 0.9, 0.6, -999.0);
    it.sunlit *= v_sunlit;
    Surface land = regolith(it, 0.85 * dust_colour(saturate(highland)));
    // Earthshine models the slopes that the sun misses.
    land.emission = land.albedo * fill * 1.6 * square(saturate(dot(land.normal, vec3(-0.5 * sign(sun.x), 0.35, -0.79)) + 0.25));
    return land;
}

#endif
