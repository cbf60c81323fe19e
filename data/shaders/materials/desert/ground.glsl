// Sand, cracked clay and pebbles, with each lot's path and the railway.
// Uses: lots desert_air desert_sand
#ifdef VERTEX

void shape() {}

#else

const float RAILWAY = -58.0;

bool is_cut() { return false; }

// The way from the middle of the nearest plate, the distance to its edge, and a number of its own.
vec4 plate_at(vec2 place) {
    vec2 corner = floor(place - 0.5);
    vec4 nearest = vec4(0.0, 0.0, 9.0, 0.0);
    float second = 9.0;
    for (int i = 0; i < 4; i++) {
        vec2 cell = corner + vec2(i & 1, i >> 1);
        vec4 luck = random_at(cell);
        vec2 way = place - cell - 0.17 - 0.66 * luck.rb;
        float away = length(way);
        second = min(second, max(away, nearest.z));
        if (away < nearest.z) nearest = vec4(way, away, luck.a);
    }
    return vec4(nearest.xy, second - nearest.z, nearest.w);
}

// Round things that lie one to a cell. Gives how much of one is here, and of its long shadow.
vec2 strewn(vec2 place, float share, float blur, out vec2 bulge) {
    vec4 luck = random_at(place);
    float radius = 0.06 + 0.11 * luck.a * luck.a;
    vec2 way = fract(place) - 0.5 - 0.12 * sun.xz - (luck.rb - 0.5) * vec2(0.25, 0.55);
    vec2 behind = way + sun.xz * clamp(-dot(way, sun.xz), 0.0, 1.9 * radius);
    bulge = way / radius;
    vec2 cover = clamp((radius - vec2(length(way), length(behind))) / blur + 0.5, 0.0, 1.0);
    return cover * step(fract(luck.r * 7.0 + luck.b * 13.0), share) * fall(0.1, 0.35, blur);
}

vec3 with_railway(vec3 albedo, vec2 place, vec2 blur) {
    float across = abs(place.y - RAILWAY);
    float sleeper = mix(0.4, stripe(fract(place.x) - 0.5, 0.2, blur.x), fall(0.2, 0.6, blur.x));
    albedo = mix(albedo, vec3(0.3, 0.22, 0.2), stripe(across, 2.1, blur.y + 0.6));
    albedo = mix(albedo, vec3(0.08, 0.045, 0.035), sleeper * stripe(across, 1.2, blur.y));
    return mix(albedo, vec3(0.05, 0.045, 0.06), stripe(across - 0.7, 0.12, blur.y));
}

// The mesas are in no shadow map, so their long shadows are painted on the open plain.
float between_mesas(vec2 place) {
    vec2 sunward = normalize(sun.xz);
    float shade = value_noise(vec2(dot(place, sunward) * 0.004, dot(place, vec2(sunward.y, -sunward.x)) * 0.03));
    return 1.0 - 0.85 * smoothstep(0.52, 0.6, shade * smoothstep(70.0, 110.0, abs(place.y - road)));
}

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5, lot = on_lot(place), slope = vec2(0.0);
    float wide = max(blur.x, blur.y), thin = sqrt(blur.x * blur.y);
    float drift = mix(drift_at(place), 0.47, smoothstep(4.0, 20.0, wide));
    vec3 albedo = sand_at(place, drift, blur, slope);

    // The same plates are dried mud in the hollows, and flagstones on the path.
    vec4 plate = plate_at(place * 1.5);
    vec2 middle = on_lot(place - plate.xy / 1.5);
    float is_path = step(abs(middle.x), 0.72) * step(5.0, middle.y) * step(middle.y, lot_reach + 0.1);
    float bare = fall(0.34, 0.43, drift) * (1.0 - is_path), clear = fall(0.1, 0.4, wide);
    float crack = fall(0.0, 0.055 * bare + 1.5 * thin, plate.z) * 0.08 / (0.08 + thin);
    albedo = mix(albedo, CLAY * (1.0 + 0.2 * (plate.w - 0.5) * clear), 0.85 * bare);
    albedo *= 1.0 - vec3(0.58, 0.68, 0.68) * crack * bare * clear;
    slope = mix(slope, plate.xy * 0.16 * clear, bare);
    float flag = is_path * smoothstep(0.09, 0.11 + 2.0 * thin, plate.z);
    albedo = mix(albedo * (1.0 - 0.45 * is_path * smoothstep(0.02, 0.1, plate.z)), mix(vec3(0.66, 0.5, 0.36), vec3(0.5, 0.33, 0.27), plate.w), flag);
    slope = mix(slope, -plate.xy * fall(0.1, 0.2, plate.z), flag);

    // Pebbles near the eye, and scrub beyond where any is planted.
    bool is_far = distance(v_position, eye) > 60.0;
    float scale = is_far ? 0.16 : 2.3, share = is_far ? 0.6 * smoothstep(40.0, 60.0, abs(place.y - road)) : 0.4 * fall(0.42, 0.54, drift) + 0.02;
    vec2 bulge, spot = strewn(place * scale, share * (1.0 - is_path), thin * scale, bulge);
    spot *= smoothstep(0.0, 25.0, abs(distance(v_position, eye) - 60.0));
    albedo = mix(albedo, is_far ? vec3(0.13, 0.14, 0.07) : mix(vec3(0.55, 0.4, 0.3), RED_EARTH, plate.w), spot.x);
    slope = mix(slope, -0.6 * bulge, spot.x);

    if (!LEAN) albedo *= 1.0 + 0.16 * (value_noise(place * 37.0) - 0.5) * fall(0.01, 0.04, wide);
    albedo *= mix(vec3(0.86, 0.78, 0.86), vec3(1.08, 1.12, 1.1), mix(smoothstep(0.25, 0.75, value_noise(place * 0.013)), 0.6, mown(lot)));
    Surface it = desert_floor(with_railway(albedo, place, blur), slope, wide);
    it.sunlit = (1.0 - 0.75 * spot.y * (1.0 - spot.x)) * between_mesas(place);
    return it;
}

#endif
