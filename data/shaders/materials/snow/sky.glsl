// The sky over the lake, with its stars, aurora, moon or sun dogs, and the mountains all round.
// Uses: lots snow_winter
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// Straight runs between random heights, which close up after `count` of them. Gives a height and a slope.
vec2 zigzag(float turn, float count, float row) {
    float x = turn * count;
    float left = random_at(vec2(mod(floor(x), count), row)).r, right = random_at(vec2(mod(floor(x) + 1.0, count), row)).r;
    // Peaks and saddles take turns.
    float is_rising = mod(floor(x), 2.0);
    left = 0.55 * left + 0.45 * (1.0 - is_rising);
    right = 0.55 * right + 0.45 * is_rising;
    return vec2(mix(left, right, fract(x)), right - left);
}

// One range, in front of `behind`. A spur runs down from each peak, and parts its lit face from its shaded one.
vec3 range(vec3 behind, vec3 ray, float turn, float tallest, float row, float haziness, float blur) {
    float crest = tallest * (0.3 * zigzag(turn, 10.0, row).x + 0.62 * zigzag(turn, 38.0, row + 1.0).x
        + 0.15 * zigzag(turn, 122.0, row + 2.0).x + 0.04 * zigzag(turn, 410.0, row + 3.0).x);
    float below = crest - ray.y;
    vec3 place = vec3(ray.x, ray.y * 1.3, ray.z) + row;
    float wander = value_noise(place * 34.0) - 0.5, rough = value_noise(place * 130.0) - 0.5;
    float shift = min(below, 0.035) * (0.11 * wander + 0.035 * rough), face = zigzag(turn + shift, 38.0, row + 1.0).y;
    // Gullies fan out from the spur, down the fall of each face.
    float fanned = turn + shift + 0.07 * below * sign(face);
    float gullies = 0.6 * zigzag(fanned, 122.0, row + 2.0).y + 0.5 * zigzag(fanned, 410.0, row + 3.0).y * (0.6 + wander);
    float sunward = dot(vec2(-ray.z, ray.x), sun.xz), facing = -dot(ray.xz, sun.xz);
    float side = (face + gullies) * clamp(4.0 * sunward, -1.0, 1.0);
    float shine = smoothstep(-0.15, 0.6, side + 0.2 * rough + 0.1) * (0.75 + 0.35 * facing);
    float rock = smoothstep(0.25, 0.5, abs(gullies) + 0.5 * rough + 0.3 * wander - 0.15) * smoothstep(0.0, 0.012, below);
    vec3 albedo = SNOW_WHITE * sqrt(nightfall()) * (1.0 - 0.4 * rock);
    vec3 colour = albedo * ((0.62 + 0.15 * side) * sky_light(vec3(0.0, 1.0, 0.0)) + mix(0.36, 0.2, darkness()) * sunlight * shine);
    float hidden = max(mix(haziness, 1.0, fall(-0.01, 0.7 * tallest, ray.y)), 0.93 * smoothstep(0.5, 1.0, snowfall()));
    return mix(behind, mix(colour, sky_gradient(ray), hidden), smoothstep(-blur, blur, below));
}

// A curtain has a bright hem that winds round the sky, and rays that fade upwards to violet.
vec3 curtain(vec3 ray, float bearing, float height, float phase) {
    float drift = 0.11 * time + phase, fold = bearing + 0.1 * sin(9.0 * bearing + 1.7 * drift);
    float hem = height * (1.0 + 0.42 * sin(3.0 * fold + phase) + 0.17 * sin(8.0 * fold - drift) + 0.04 * sin(23.0 * fold + 2.0 * drift));
    float above = (ray.y - hem) / (0.05 + 0.36 * height);
    vec2 around = vec2(cos(fold + 0.12 * ray.y), sin(fold + 0.12 * ray.y));
    float rays = 0.6 * value_noise(around * 17.0 + 2.0 * drift) + 0.4 * value_noise(around * 60.0 - 3.0 * drift);
    float light = smoothstep(-0.12, 0.1, above + 0.2 * (rays - 0.5)) * exp(-max(above, 0.0) * (2.3 - 1.6 * rays)) * (0.35 + rays);
    vec3 colour = mix(AURORA_GREEN, vec3(0.6, 0.14, 0.95), smoothstep(0.35, 1.7, above));
    return (colour * light + AURORA_GREEN * 0.07 * exp(-above * above)) * smoothstep(-0.9, 0.7, sin(2.0 * bearing + 2.3 * phase + 0.04 * time));
}

// A star is never smaller than a pixel, or it would twinkle.
float stars(vec3 ray, float blur) {
    vec2 chart = ray.xz / (1.0 + abs(ray.y)) * 60.0;
    vec4 luck = random_at(chart);
    float radius = max(0.035, 55.0 * blur);
    return fall(0.0, radius, distance(fract(chart), 0.25 + 0.5 * luck.rg)) * power(luck.b, 7.0) * 0.07 / radius;
}

// By night it is the moon. Ice in the air rings it, and sets a mock sun on each side.
vec3 luminary(vec3 ray, float blur) {
    float apart = distance(ray, sun), ring = (apart - 0.38) / 0.014, is_moon = step(0.7, darkness());
    float seas = 1.0 - 0.6 * is_moon * smoothstep(0.4, 0.7, value_noise(ray * 75.0));
    float disc = fall(0.026 - blur, 0.027 + blur, apart) * seas * mix(3.0, 0.55, is_moon);
    float dogs = exp(-square((ray.y - sun.y) / 0.035)) * (1.0 - is_moon);
    return sunlight * (disc + exp(ring < 0.0 ? -ring * ring : -0.4 * ring) * (0.016 + 0.2 * dogs));
}

Surface surface() {
    vec3 ray = normalize(v_position - eye), sky = sky_gradient(ray);
    float bearing = atan(ray.x, ray.z + 1e-7), blur = 2.0 * half_extent.y / screen.y;
    float clear = fall(0.5, 1.0, snowfall());

    vec3 lights = curtain(ray, bearing, 0.13, 0.9) + 0.8 * curtain(ray, bearing, 0.3, 3.7);
    if (!LEAN) lights += 0.6 * curtain(ray, bearing, 0.2, 8.4);
    sky += aurora_strength() * (0.6 * lights * fall(0.7, 0.98, ray.y) + stars(ray, blur) * smoothstep(0.08, 0.3, ray.y));
    // The closing title is dark, and stands against the sky at the moon's end of the road.
    sky += vec3(0.08, 0.38, 0.34) * evening * aurora_strength() * exp(-square((ray.y - 0.17) / 0.17)) * smoothstep(0.5, 0.95, ray.x * sign(sun.x));
    sky += luminary(ray, blur) * clear;

    // Mares' tails by day, and the soft underside of the cloud that the snow falls from.
    vec2 ceiling = ray.xz / (abs(ray.y) + 0.16);
    float wisps = fractal(ceiling * vec2(0.55, 1.7) + 0.9 * value_noise(ceiling * 0.8) + 0.012 * time);
    wisps += LEAN ? 0.0 : 0.3 * (fractal(ceiling * vec2(3.0, 11.0) + 7.0 * wisps) - 0.5) * clear;
    vec3 cloud = mix(horizon * 0.8, horizon * 0.75 + sunlight * 0.13, clear);
    sky = mix(sky, cloud, smoothstep(0.42, 0.85, wisps) * 0.75 * (1.0 - aurora_strength()) * smoothstep(0.03, 0.2, ray.y));

    // A loop, because a software renderer would run both sides of a branch for the whole sky.
    for (int i = LEAN ? 1 : 0; i < 2 && ray.y < 0.19; i++) {
        sky = range(sky, ray, bearing / TAU + 0.5 + 0.013 * float(i), i == 0 ? 0.185 : 0.13, 11.0 + 9.0 * float(i), i == 0 ? 0.42 : 0.18, blur);
    }
    return lit_at_corners(sky);
}

#endif
