// The Earth. It builds on `lots`. mood.y is 1 when it is full, and mood.z is 1 when it hides the sun.
#ifdef FRAGMENT

const vec3 AIR_BLUE = vec3(0.1, 0.38, 1.0), COPPER = vec3(1.0, 0.25, 0.05);

// How many degrees a longitude and latitude lie outside a stroke that tapers from one end to the other.
float stroke(vec2 at, vec3 from, vec3 to) {
    vec2 way = to.xy - from.xy;
    vec3 nearest = mix(from, to, saturate(dot(at - from.xy, way) / dot(way, way)));
    return distance(at, nearest.xy) - nearest.z;
}

float africa(vec2 at) {
    float north = min(stroke(at, vec3(-6, 19, 11), vec3(24, 20, 11.5)), stroke(at, vec3(-5, 30, 4.5), vec3(7, 32, 4.5)));
    float south = min(stroke(at, vec3(23, 8, 15), vec3(26, -15, 13)), stroke(at, vec3(26, -15, 11), vec3(23, -28, 7)));
    float capes = min(stroke(at, vec3(-8, 11, 6), vec3(8, 11, 6)), stroke(at, vec3(36, 5, 8), vec3(49, 10, 2)));
    return min(min(north, south), min(capes, stroke(at, vec3(49, -14, 1.5), vec3(45.5, -23, 2.4))));
}

float eurasia(vec2 at) {
    float west = min(stroke(at, vec3(2, 47, 4), vec3(32, 53, 7.5)), stroke(at, vec3(-6, 40.5, 3.3), vec3(-2, 41, 3)));
    float south = min(stroke(at, vec3(10, 45, 1.6), vec3(16, 39.5, 1)), stroke(at, vec3(21, 45, 4.5), vec3(22, 38.5, 1.5)));
    float north = min(stroke(at, vec3(8, 60.5, 2.5), vec3(28, 67, 4)), stroke(at, vec3(-1.5, 52.5, 1.9), vec3(-4.5, 57.5, 1.3)));
    float east = min(stroke(at, vec3(30, 39, 2.5), vec3(76, 36, 13)), stroke(at, vec3(42, 56, 11), vec3(110, 52, 22)));
    float arabia = min(stroke(at, vec3(41, 32, 5), vec3(47.5, 18, 4)), stroke(at, vec3(48, 19, 4), vec3(56, 22, 3)));
    return min(min(west, south), min(min(north, east), arabia));
}

float americas(vec2 at) {
    float south = min(stroke(at, vec3(-70, 1, 10), vec3(-43, -8, 8)), stroke(at, vec3(-57, -13, 14), vec3(-70, -48, 3)));
    float north = min(stroke(at, vec3(-105, 50, 20), vec3(-66, 53, 8)), stroke(at, vec3(-100, 36, 10), vec3(-80, 37, 6)));
    return min(min(south, north), min(stroke(at, vec3(-102, 24, 5), vec3(-79, 8, 1.2)), stroke(at, vec3(-45, 62, 3), vec3(-40, 78, 12))));
}

// Winds the globe round a storm's eye.
vec3 wound(vec3 globe, vec3 storm, float turns) {
    float angle = turns * exp(-7.5 * distance(globe, storm));
    return mix(storm * dot(storm, globe), globe, cos(angle)) + cross(storm, globe) * sin(angle);
}

// `detail` is 0 where the finest wisps would shimmer.
float cloudiness(vec3 sky, float detail) {
    float wisps = LEAN ? 0.5 : mix(0.5, fractal(sky.zxy * 24.0), detail);
    return 0.66 * fractal(sky * vec3(3.8, 6.4, 3.8) + 3.0) + 0.34 * wisps;
}

// `normal` and `light` have x to the right, y up and z towards the eye. `blur` is a pixel, in radii.
vec3 earth_face(vec3 normal, vec3 light, float blur) {
    vec3 globe = normal;
    globe.xy *= turned(0.2);
    globe.zy = turned(0.3) * globe.zy;
    vec2 at = degrees(vec2(atan(globe.x, globe.z + 1e-6), asin(clamp(globe.y, -1.0, 1.0)))) - vec2(9.0, 0.0);
    float detail = fall(0.006, 0.02, blur / max(normal.z, 0.1)), relief = fractal(globe * 13.0);
    float offshore = min(africa(at), min(eurasia(at), americas(at))) + 6.0 * (relief - 0.5);
    float land = fall(-0.15 - 40.0 * blur, 0.15 + 40.0 * blur, offshore);
    float dry = fall(5.0, 13.0, abs(abs(at.y + 1.0) - 24.0) + 16.0 * (relief - 0.5) + 9.0 * step(at.x, -25.0) + 4.0 * step(at.y, 0.0));
    vec3 soil = mix(vec3(0.05, 0.16, 0.025), vec3(0.66, 0.42, 0.17), dry) * (0.55 + 0.9 * relief);
    vec3 sea = mix(vec3(0.01, 0.15, 0.32), vec3(0.004, 0.045, 0.2), smoothstep(0.0, 4.0, offshore));
    vec3 ground = mix(mix(sea, soil, land), vec3(0.85, 0.9, 0.95), smoothstep(66.0, 70.0, abs(at.y) + 14.0 * (relief - 0.5) + 3.0 * land));

    vec3 sky = wound(wound(globe, vec3(-0.36, 0.62, 0.7), 5.0), vec3(-0.1, -0.42, 0.9), -5.0);
    sky += 0.1 * (vec3(relief, value_noise(sky * 7.0), 0.5) - 0.5) + vec3(0.0004 * time, 0.0, 0.0);
    float bulk = cloudiness(sky, detail) - 0.13 * dry * land, cloud = smoothstep(0.475, 0.65, bulk);
    float sunward = LEAN ? bulk : cloudiness(sky + 0.018 * light, detail) - 0.13 * dry * land;
    ground *= 1.0 - 0.55 * smoothstep(0.5, 0.62, sunward);
    vec3 albedo = mix(ground, vec3(0.9 + 2.2 * (bulk - sunward)), cloud);

    float facing = dot(normal, light), day = smoothstep(-0.06, 0.55, facing), limb = power(1.0 - normal.z, 2.2);
    vec3 daylit = albedo * day * mix(vec3(1.15, 0.7, 0.45), vec3(1.25), smoothstep(0.0, 0.28, facing));
    daylit += vec3(0.22, 0.26, 0.22) * (1.0 - land) * (1.0 - cloud) * day * exp(70.0 * (dot(normal, normalize(light + vec3(0.0, 0.0, 1.01))) - 1.0));
    float towns = mix(0.12, smoothstep(0.6, 0.9, value_noise(globe * 95.0)), detail) * smoothstep(0.4, 0.7, value_noise(globe * 11.0) + 0.25 * fall(0.0, 3.0, -offshore));
    vec3 night = albedo * vec3(0.02, 0.035, 0.075) * (1.0 + 1.8 * mood.z);
    night += vec3(1.6, 0.8, 0.22) * towns * land * (1.0 - 0.85 * dry) * (1.0 - 0.8 * cloud) * fall(-0.15, 0.05, facing);
    return mix(daylit + night, AIR_BLUE * (0.04 + 1.2 * smoothstep(-0.3, 0.5, facing)), 0.025 + 0.8 * limb);
}

// The Earth and its air over what lies behind it. `disc` is 1 long at its edge.
vec3 with_earth(vec3 behind, vec2 disc, float blur) {
    float reach = length(disc), side = sign(sun.x), height = reach - 1.0;
    vec2 outward = disc / (reach + 1e-5);
    vec3 light = normalize(mix(mix(vec3(0.8 * side, 0.5, 0.33), vec3(0.68 * side, 0.4, 0.6), mood.y), vec3(0.42 * side, 0.3, -0.86), mood.z));
    float lit_edge = smoothstep(-0.45, 0.5, dot(outward, light.xy)), above = max(height, 0.0);
    vec3 air = (AIR_BLUE * (1.1 * exp(-48.0 * above) + 0.07 * exp(-7.0 * above)) + 0.35 * exp(-130.0 * above)) * (0.04 + lit_edge);
    vec3 colour = behind + air * (1.0 - 0.8 * mood.z) * fall(0.5, 1.0, height);
    if (height < blur) colour = mix(colour, earth_face(vec3(disc, sqrt(max(1.0 - reach * reach, 0.0))), light, blur), fall(-blur, blur, height));
    if (mood.z == 0.0) return colour;

    // Every sunset on Earth at once, the corona behind them, and the last bead of the sun.
    float streamers = 0.35 + square(value_noise(outward * 3.0 + 9.0)) + 0.35 * value_noise(outward * 11.0 + 20.0);
    float ring = exp(-abs(height) / (0.016 + 0.5 * blur)) * (0.4 + lit_edge) * (0.5 + 0.6 * streamers);
    float corona = smoothstep(-0.02, 0.0, height) * exp(-above * 5.0 / streamers) * fall(0.6, 1.6, height);
    float from_bead = distance(disc, normalize(light.xy));
    colour += COPPER * (2.4 * ring + 0.5 * corona * (0.35 + lit_edge) + 0.14 * exp(-9.0 * abs(height)));
    return colour + vec3(1.0, 0.72, 0.45) * (7.0 * exp(-30.0 * from_bead) + 0.4 * exp(-6.0 * from_bead));
}

#endif
