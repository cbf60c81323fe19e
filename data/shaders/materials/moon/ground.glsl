// Dust with craters of every size, pebbles, boot prints, paw prints and the rovers' tracks.
// Uses: lots moon_regolith
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// Where the rovers and the astronauts of layout.json pass, behind each row of lots.
const float ROVER_LANE = -17.4, WALKING_LANE = -14.0;

// A place beside a trail: how far along and across it, and which way it runs there.
struct Trail {
    float along;
    float across;
    vec2 heading;
};

Trail circling(vec2 offset, float radius) {
    float reach = length(offset) + 1e-5;
    return Trail(atan(offset.y, offset.x + 1e-6) * radius, reach - radius, vec2(-offset.y, offset.x) / reach);
}

Trail nearer(Trail one, Trail other) {
    if (abs(one.across) < abs(other.across)) return one;
    return other;
}

// The sun's heading in a trail's own terms. `lot` is mirrored across the road.
vec2 sun_along(Trail trail) {
    vec2 sunward = normalize(sun.xz) * vec2(1.0, sign(road - v_position.z));
    return vec2(dot(sunward, trail.heading), dot(sunward, vec2(trail.heading.y, -trail.heading.x)));
}

// A hollow is shaded under its sunward wall, and bright on the other. Each is a distance from its
// edge: here, a little towards the sun, and a little away.
void press(inout Relief it, vec3 edges, float ribs, float blur, float shown) {
    vec3 within = 1.0 - smoothstep(-blur - 0.006, blur + 0.006, edges);
    it.sunlit *= 1.0 - shown * within.x * max(0.9 * (1.0 - within.y), 0.85 * ribs);
    it.tone *= 1.0 + shown * (within.x * (0.75 * (1.0 - within.z) - 0.3) + 0.3 * (1.0 - within.x) * fall(0.0, 0.05, edges.x));
    it.slope *= 1.0 - 0.7 * shown * within.x;
}

float sole(vec2 p) { return length(vec2(max(abs(p.x) - 0.13, 0.0), p.y)) - 0.105 - 0.09 * p.x; }

float paw(vec2 p) {
    vec2 toes = vec2(p.x, abs(p.y));
    return min(length(p) - 0.045, min(distance(toes, vec2(0.08, 0.027)), distance(toes, vec2(0.04, 0.07))) - 0.023);
}

// A place in the frame of the nearest of a trail's alternating steps.
vec2 in_step(Trail trail, float stride, float straddle) {
    float pace = floor(trail.along / stride);
    vec2 luck = luck_at(vec2(pace, 3.0)).xy - 0.5;
    vec2 p = vec2(trail.along - (pace + 0.5) * stride, trail.across - straddle * (2.0 * mod(pace, 2.0) - 1.0 + 0.7 * luck.x));
    return p + 0.45 * luck.y * vec2(-p.y, p.x);
}

void walk(inout Relief it, vec2 lot, float blur) {
    Trail path = Trail(lot.y, lot.x - 0.4 * sin(0.6 * lot.y) + 99.0 * step(lot.y, 3.0), vec2(0.0, 1.0));
    Trail survey = circling((lot - vec2(-0.8, -0.4)) * vec2(0.92, 1.0), 7.6);
    survey.across += 0.55 * sin(survey.along * 5.0 / 7.6);
    Trail lane = Trail(v_position.x, WALKING_LANE - lot.y + 0.3 * sin(0.4 * v_position.x), vec2(1.0, 0.0));
    Trail trail = nearer(nearer(path, lane), survey);
    vec2 p = in_step(trail, 0.74, 0.24) / 1.25, lean = 0.05 * sun_along(trail);
    float ribs = mix(smoothstep(-0.1, 0.7, sin(p.x * 62.0)), 0.4, smoothstep(0.012, 0.04, blur));
    press(it, vec3(sole(p), sole(p + lean), sole(p - lean)), ribs, 0.5 * blur, fall(0.12, 0.35, blur));
    if (LEAN) return;

    trail = circling(lot - KENNEL_YARD, 2.3);
    p = in_step(trail, 0.3, 0.1);
    lean = 0.022 * sun_along(trail);
    press(it, vec3(paw(p), paw(p + lean), paw(p - lean)), 0.35, 0.5 * blur, fall(0.03, 0.09, blur));
}

void drive(inout Relief it, vec2 lot, float blur) {
    const float WAVE = TAU / 104.0;
    float x = v_position.x;
    Trail lane = Trail(x, ROVER_LANE - lot.y, vec2(1.0, 0.0));
    Trail wander = Trail(x, (-36.0 + 11.0 * sin(WAVE * x + 2.0) + 2.5 * sin(3.0 * WAVE * x) - lot.y) * 0.85, vec2(1.0, 0.0));
    // Somebody has driven through every front garden.
    float swerve = TAU * x / (2.0 * lot_pitch) + 2.5;
    Trail shortcut = Trail(x, (1.2 + 6.2 * sin(swerve) - lot.y) * inversesqrt(1.0 + square(0.75 * cos(swerve))), vec2(1.0, 0.0));
    Trail trail = nearer(nearer(lane, wander), shortcut);
    float off = abs(trail.across) - 0.95, lean = 0.06 * sun_along(trail).y * sign(trail.across);
    float chevrons = mix(smoothstep(-0.2, 0.5, sin((trail.along + abs(off)) * 21.0)), 0.45, smoothstep(0.04, 0.14, blur));
    float worn = 0.45 + 0.55 * smoothstep(0.25, 0.6, value_noise(v_position.xz * 0.3));
    press(it, abs(off + vec3(0.0, lean, -lean)) - 0.21, chevrons, 0.5 * blur, worn * fall(0.5, 1.6, blur));
}

// Balls half sunk in the dust, each with its long shadow.
void strew(inout Relief it, float cell, float angle, float share) {
    mat2 turn = turned(angle);
    vec2 grid = turn * it.place / cell;
    vec4 luck = luck_at(floor(grid) + 91.0);
    float size = mix(0.035, 0.085, luck.x * luck.x), soft = max(it.blur.x, it.blur.y) / (size * cell);
    vec2 p = (fract(grid) - 0.5 - 0.4 * (luck.yz - 0.5)) * turn / size, sunward = normalize(sun.xz);
    float shown = step(luck.w, share) * fall(0.8, 2.2, soft);
    vec2 cast_by = p + sunward * clamp(-dot(p, sunward), 0.0, 2.4);
    float shadow = fall(0.8 - 0.5 * soft, 0.9 + 0.5 * soft, length(cast_by) + 0.16 * distance(cast_by, p));
    // Its top leans away from the eye, as far as its cell allows.
    float ahead = dot(p, it.sight.xy), lean = min(0.45 / it.sight.z, 1.3);
    vec2 q = p - it.sight.xy * max(ahead, 0.0) * lean / (1.0 + lean);
    float stone = shown * fall(0.95 - 0.4 * soft, 1.0 + 0.4 * soft, mix(length(q), abs(q.x) + abs(q.y), 0.5 * luck.y));
    it.sunlit *= 1.0 - 0.85 * shown * shadow * (1.0 - stone);
    it.slope = mix(it.slope, 0.5 * it.sight.xy - 1.3 * q, stone);
    it.tone *= 1.0 + stone * (0.6 * luck.z - 0.2);
}

Surface surface() {
    Relief it = bare_relief(normalize(v_normal));
    vec2 lot = on_lot(it.place);
    float blur = max(it.blur.x, it.blur.y), wild = 1.0 - mown(lot), estate = road - ROVER_LANE + 1.0;
    float highland = 0.55 + 0.9 * roughen(it, 47.0, 0.4, 0.1 * wild) + 0.6 * roughen(it, 6.5, 1.3, 0.06 + 0.08 * wild);
    if (lot.y < ROVER_LANE) {
        dig(it, 118.0, 0.5, 0.8, 58.0);
        dig(it, 43.0, 1.2, 0.85, 47.0);
        dig(it, 17.0, 2.1, 0.8, estate);
    }
    dig(it, 6.1, 0.8, 0.62, 7.0);
    if (blur < 0.7) {
        dig(it, 2.3, 1.7, 0.5, 0.0);
        it.tone *= 1.0 + 0.16 * roughen(it, 0.9, 2.6, 0.1);
    }
    if (blur < 0.2 && !LEAN) {
        dig(it, 0.7, 2.9, 0.3, 0.0);
        it.tone *= 1.0 + 0.14 * roughen(it, 0.17, 0.9, 0.12);
        it.tone *= 1.0 + 0.25 * roughen(it, 0.04, 2.0, 0.15);
    }
    if (blur < 1.6) drive(it, lot, blur);
    if (blur < 0.35) {
        walk(it, lot, blur);
        strew(it, 1.15, 0.3, 0.45);
        if (!LEAN) strew(it, 0.37, 1.1, 0.3);
    }
    return regolith(it, dust_colour(saturate(highland)));
}

#endif
