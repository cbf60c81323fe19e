// The lake's ice, the snow that has blown over it, the ice road, the drifts and the shore.
// Uses: lots snow_winter
#ifdef VERTEX

// An ice road has no kerbs.
void shape() {
    if (v_surface != STONE && v_surface != ASPHALT) return;
    v_position.y = 0.0;
    v_normal = vec3(0.0, 1.0, 0.0);
}

#else

// These agree with layout.json and the hills' setback.
const float RINK_PITCH = 104.0, RINK_RADIUS = 7.2, TRAIL = -16.2;
const vec2 SHORES = vec2(54.0, 98.0);
// Turns x to lie along the wind.
const mat2 WINDWARD = mat2(0.92, -0.39, 0.39, 0.92);

bool is_cut() { return false; }

// Noise from 0 to 1, and its slope along the ground. `scale` is along the wind and across it.
vec3 dunes(vec2 place, vec2 scale) {
    vec2 p = WINDWARD * place * scale, f = fract(p), eased = f * f * (3.0 - 2.0 * f);
    float a = random_at(p).r, b = random_at(floor(p) + vec2(1.0, 0.0)).r;
    float c = random_at(floor(p) + vec2(0.0, 1.0)).r, twist = a - b - c + random_at(floor(p) + 1.0).r;
    vec2 slope = 6.0 * f * (1.0 - f) * (vec2(b, c) - a + twist * eased.yx) * scale;
    return vec3(a + dot(vec2(b, c) - a, eased) + twist * eased.x * eased.y, slope * WINDWARD);
}

// 1 within `half_width` of zero, fading where it is thinner than a pixel.
float line(float x, float half_width, float blur) {
    return saturate((half_width - abs(x)) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}

// One family of zigzag cracks. Each is a white sheet that hangs down into the ice, and `sunk` is how
// far the eye's ray moves sideways on its way to the sheet's foot.
float cracks(vec2 place, vec2 across, float spacing, vec2 sunk, float blur) {
    float lane = dot(place, across) / spacing;
    float along = dot(place, vec2(-across.y, across.x)) / (0.8 * spacing) + 0.37 * floor(lane);
    vec2 corner = floor(vec2(lane, along)) + floor(spacing * 17.0);
    vec4 here = mix(random_at(corner), random_at(corner + vec2(0.0, 1.0)), fract(along));
    float off = (0.2 + 0.6 * here.r - fract(lane)) * spacing, foot = dot(sunk, across) * spacing;
    float depth = off * sign(foot) / (abs(foot) + blur);
    float sheet = step(0.0, depth) * saturate(1.0 - depth) * abs(foot) / (abs(foot) + blur);
    return smoothstep(0.15, 0.5, here.b) * (line(off, 0.0028 * spacing, blur) + 0.42 * sheet);
}

// Gas that has frozen on its way up.
float bubbles(vec2 place, float blur) {
    vec4 luck = random_at(place * 2.6);
    float apart = distance(fract(place * 2.6), 0.3 + 0.4 * luck.rg) / 2.6, radius = 0.02 + 0.09 * square(luck.b);
    return fall(radius - blur - 0.01, radius + blur, apart) * luck.a * fall(0.02, 0.07, blur);
}

vec3 ice_colour(vec2 place, vec3 ray, float clarity, float grain, float blur) {
    vec2 sunk = 0.075 * ray.xz, jagged = place + 0.16 * value_noise(place * 1.3) + 0.03 * grain;
    float white = cracks(jagged, vec2(0.8, 0.6), 6.5, sunk, blur) + cracks(jagged, vec2(-0.45, 0.89), 5.0, sunk, blur);
    if (!LEAN) {
        white += 0.6 * cracks(jagged, vec2(0.97, -0.24), 2.9, sunk, blur);
        white += 0.55 * bubbles(place + 2.0 * sunk, blur) * smoothstep(0.55, 0.75, value_noise(place * 0.4 + 40.0));
    }
    vec3 deep = mix(vec3(0.004, 0.035, 0.06), vec3(0.02, 0.19, 0.23), clarity);
    return mix(deep, vec3(0.45, 0.78, 0.85), saturate(white * 0.85)) * sqrt(nightfall());
}

Surface surface() {
    vec2 place = v_position.xz, lot = on_lot(place), blurs = fwidth(place) + 1e-4;
    vec3 ray = normalize(v_position - eye);
    float blur = 0.6 * (blurs.x + blurs.y), from_road = abs(place.y - road), is_across = step(road, place.y);

    vec3 broad = dunes(place, vec2(0.075, 0.2)), middling = dunes(place + 3.0 * broad.x, vec2(0.26, 0.7));
    float sharp = fall(0.08, 0.4, blur), close = fall(0.01, 0.05, blur);
    vec3 ripples = LEAN ? vec3(0.5, 0.0, 0.0) : dunes(place + 0.9 * middling.x, vec2(0.9, 3.6));
    float streaks = mix(0.5, ripples.x, sharp), grain = LEAN ? 0.0 : (value_noise(place * 19.0) - 0.5) * close;

    // The wind sweeps the middle of each lot, and drops its snow along the fences.
    float to_fence = pow(dot(lot * lot * lot, lot * lot * lot) + 1e-3, 1.0 / 6.0) - lot_reach;
    float depth = 0.58 * broad.x + 0.3 * middling.x + 0.12 * streaks + 0.02 * grain - 0.52;
    depth += 0.36 * fall(0.0, 3.6, abs(to_fence - 1.0)) - 0.13 * fall(-4.0, 0.0, to_fence);
    depth += 0.8 * smoothstep(-4.0, 5.0, from_road - mix(SHORES.x, SHORES.y, is_across)) + 1.4 * v_position.y;

    float rink = length(vec2(mod(place.x + 65.0 + 52.0 * is_across, RINK_PITCH) - 52.0, lot.y + 26.0));
    float on_rink = fall(-0.5, 0.5, rink - RINK_RADIUS) * smoothstep(1.6, 2.4, rink);
    depth = mix(depth + 0.4 * fall(1.0, 3.0, rink - RINK_RADIUS), -0.2, on_rink);
    float lanes = value_noise(vec2(place.x * 0.05, place.y * 2.2));
    float on_road = fall(-1.0, 0.6, from_road - half_road);
    float swept = 0.3 * depth + 0.16 * mix(0.5, lanes, sharp) - 0.17 + 0.12 * fall(0.0, 0.7, from_road);
    depth = mix(depth + 0.4 * fall(1.5, 3.0, from_road - half_road), swept, on_road);
    float off_trail = abs(lot.y - TRAIL);
    depth += 0.25 * fall(0.6, 1.8, off_trail);

    // Runners and blades.
    float weave = 0.35 * sin(0.13 * place.x), other_weave = 0.5 * sin(0.083 * place.x + 2.0);
    float ruts = line(abs(abs(from_road - 1.8 + weave) - 0.5), 0.045, blurs.y) + line(abs(from_road - 2.0 + other_weave) - 0.4, 0.03, blurs.y);
    ruts += line(off_trail - 0.5, 0.06, blurs.y);
    float figures = line(fract(rink * 1.4 + 4.0 * broad.x + 1.1 * middling.x) - 0.5, 0.03, 1.6 * blur) * on_rink * streaks;

    float lying = smoothstep(-0.01 - 0.1 * blur, 0.035 + 0.1 * blur, depth);
    float blown = value_noise(WINDWARD * (place + 2.0 * middling.x) * vec2(0.16, 1.1) - vec2(0.35 * time, 0.0));
    float powder = square(smoothstep(-0.18, 0.03, depth)) * (0.05 + 0.4 * streaks) + 0.12 * smoothstep(0.55, 1.0, blown) * sharp;
    float snow = max(lying, saturate(powder + 0.5 * ruts + 0.35 * figures));

    // Snow is steepest at its edge, and lies in longer waves on the shore.
    float lip = 1.0 + 1.3 * fall(0.03, 0.16, depth);
    vec2 slope = (0.9 * broad.yz * fall(1.5, 6.0, blur) + 0.22 * middling.yz * fall(0.4, 1.6, blur)) * lip + 0.05 * ripples.yz * sharp;
    vec3 normal = normalize(normalize(v_normal) - vec3(slope.x, 0.0, slope.y) * mix(0.04, 1.0, lying));

    vec3 white = snow_colour(place) * (1.0 + 0.1 * grain) * mix(vec3(1.0), vec3(0.5, 0.62, 0.78), saturate(ruts) * lying);
    vec3 ice = ice_colour(place, ray, smoothstep(0.1, 0.9, 0.6 * value_noise((place + ray.xz) * 0.21) + 0.4 * middling.x), grain, blur);
    // Warm light added to blue snow would be pink, so the blue gives way.
    float candle = candlelight(v_position), under_lamp = lamps_lit * fall(1.0, 5.0, length(vec2(abs(lot.x) - 13.0, lot.y - 15.1)));
    white *= mix(vec3(1.0), vec3(0.8, 0.6, 0.35), saturate(1.6 * candle + under_lamp * in_street));
    Surface it = lit_surface(mix(ice, white, snow), normal, 0.0);
    it.dust = 0.05 + 0.2 * darkness() * snow;
    it.mirror = 1e-4 + (1.0 - snow) * (0.13 + 0.55 * square(square(1.0 - abs(ray.y))));
    it.smear = 0.006 + 0.03 * powder;
    it.emission = CANDLE * candle * (0.15 + 0.55 * snow);
    // The mirror image has no aurora of its own.
    float curtain = 0.5 + 0.5 * sin(9.0 * ray.x + 14.0 * ray.y + 2.0 * sin(5.0 * ray.z + 0.2 * time));
    it.emission += AURORA_GREEN * 0.16 * aurora_strength() * it.mirror * curtain * curtain * fall(0.2, 0.75, abs(ray.y));
    return it;
}

#endif
