// The dawn that lies over everything out of doors: the sky, the haze and the sea of cloud.
// A scene may move and shrink the land. These take a point of the scene to the land's own metres.
uniform vec3 land_origin;
uniform float land_scale;
uniform float cloud_level;
// Towards the sun as it is seen. Its light comes from higher up, or all would lie in shadow.
uniform vec3 sun_disc;
// Each from 0 to 1: how deep the camera is in cloud, and how black the weather is.
uniform float whiteout;
uniform float storm;
uniform vec3 forest;
uniform vec3 crop;
uniform vec3 blossom;

// No billow rises further above the cloud's level, or sinks further below it.
const float BILLOW = 2.2;
const mat2 OCTAVE = mat2(0.8, 0.6, -0.6, 0.8);

vec3 on_land(vec3 position) { return position * land_scale + land_origin; }

// 1 towards the sun, and nearly 0 from a right angle away.
float sunward(vec3 ray) { return exp(4.2 * (dot(ray, sun_disc) - 1.0)); }

vec3 clear_sky(vec3 ray) {
    float up = max(ray.y, 0.0), towards = sunward(ray), apart = distance(ray, sun_disc);
    vec3 low = mix(horizon * 0.85, haze * vec3(0.92, 0.72, 0.62), towards);
    vec3 middle = mix(mix(zenith, horizon, 0.4), horizon * 0.62 + zenith * 0.2, towards);
    vec3 sky = mix(mix(zenith * 0.62, middle, exp(-up * 4.0)), low, exp(-up * 10.0));
    return sky + (haze * 0.5 * exp(-apart * 8.0) + sunlight * 0.22 * exp(-apart * 38.0)) * (1.0 - storm);
}

// With high cloud, which the low sun lights from beneath.
vec3 clouded_sky(vec3 ray, bool is_fleecy) {
    vec2 place = ray.xz / (max(ray.y, 0.0) + 0.11) * vec2(0.8, 1.3) + time * vec2(0.012, 0.004) + 31.0;
    float bank = value_noise(place * 0.6), flecks = fractal(OCTAVE * place * vec2(3.0, 2.2) + 2.0 * bank);
    float fleece = !is_fleecy ? 0.5 : 0.6 * value_noise(place * vec2(23.0, 13.0) + 3.0 * flecks) + 0.4 * value_noise(OCTAVE * place * 41.0);
    float thickness = 0.6 * bank + 0.42 * flecks + 0.15 * (fleece - 0.5) * smoothstep(0.04, 0.2, ray.y) - 0.56 + 0.45 * storm;
    float cover = smoothstep(0.0, 0.11, thickness) * smoothstep(0.015, 0.11, ray.y);
    vec3 lit = mix(horizon * 0.85 + haze * 0.22, haze * vec3(1.3, 1.1, 1.0), sunward(ray));
    vec3 shaded = mix(zenith, horizon, 0.5 + 0.3 * sunward(ray)) * (0.62 - 0.36 * storm);
    return mix(clear_sky(ray), mix(lit, shaded, smoothstep(0.02, 0.24 + 0.36 * storm, thickness)), 0.9 * cover);
}

// Round on top and creased below, about 0 on average.
float heaped(vec2 place) { return sqrt(square(2.0 * value_noise(place) - 1.0) + 0.035) - 0.45; }

// How far the cloud's top is above its level.
float billows(vec2 place) {
    place += time * vec2(0.16, 0.05);
    return 1.9 * (value_noise(place * 0.05) - 0.5) + 1.4 * heaped(OCTAVE * place * 0.125);
}

// The same with curls that are too small to march through.
float curled(vec2 place, float detail) {
    vec2 drifted = OCTAVE * place + time * vec2(0.2, -0.1);
    float wisps = LEAN ? 0.0 : 0.2 * heaped(drifted * 0.85) + 0.07 * heaped(OCTAVE * drifted * 2.2);
    return billows(place) + 0.6 * heaped(drifted * 0.34) + detail * wisps;
}

// How much of the sun the things near the subject let through to a point.
float unshadowed(vec3 position) {
    vec3 place = in_map(beacon_projection, position + 3.0 * beacon * beacon_texel);
    return mix(1.0, textureLod(beacon_map, place, 0.0), within_map(place) * step(1e-6, beacon_texel));
}

// Crests and the slopes that face the sun are lit, and hollows take the sky's colour.
vec3 cloud_colour(vec3 place, vec3 ray, float away) {
    float detail = fall(30.0, 160.0, away), top = curled(place.xz, detail);
    float slope = top - curled(place.xz + 1.3 * sun.xz, detail);
    float lit = smoothstep(-0.9, 1.3, 1.15 * slope * fall(80.0, 500.0, away) + 0.75 * top);
    lit *= mix(0.3, 1.0, unshadowed((place - land_origin) / land_scale));
    vec3 shade = mix(zenith, horizon, 0.42) * (0.8 + 0.14 * top);
    return mix(shade, haze * (0.4 + 0.35 * sunward(ray)) + horizon * 0.5, lit);
}

// Marches down through the billows in strides that shorten as it nears them, so that it needs no
// jitter. Gives how far along the ray the cloud is met, and how much of what lies `away` it hides.
vec2 through_cloud(vec3 from, vec3 ray, float away) {
    const float SOFTNESS = 0.75;
    float travelled = max(from.y - BILLOW - 0.3, 0.0) / max(-ray.y, 1e-4), clear = 1.0, met = 0.0;
    int steps = travelled < away ? (LEAN ? 1 : 4) : 0;
    for (int i = 0; i < steps; i++) {
        vec3 place = from + ray * min(travelled, away);
        float gap = place.y - billows(place.xz), density = square(fall(-SOFTNESS, SOFTNESS, gap));
        float stride = min((0.85 * max(gap, 0.0) + 0.3) / (abs(ray.y) + 0.1), max(away - travelled, 0.0));
        float hidden = clear * (1.0 - exp(-1.4 * density * stride));
        met += hidden * travelled;
        clear -= hidden;
        travelled += stride;
    }
    // Whatever the march has not settled is settled by how deep the ray ends.
    vec3 end = from + ray * away;
    float rest = 0.0;
    for (int i = 0; i < min(steps, 1); i++) rest = clear * fall(-1.5 * SOFTNESS, SOFTNESS, end.y - billows(end.xz));
    float cover = 1.0 - clear + rest;
    return vec2((met + rest * min(travelled, away)) / max(cover, 1e-4), cover);
}

// Haze is thickest just above the cloud, so each ridge is dark at its crest and pale at its foot.
// A little of it is blue, and a lot takes the horizon's colour.
vec4 haze_over(float eye_height, vec3 ray, float away, vec3 far) {
    float height = max(eye_height + ray.y * away, 0.0), low = exp(-height * 0.13);
    // A thinner mist begins just behind the subject, and parts it from what is next.
    float behind = smoothstep(-4.0, 22.0, away - land_scale * focus) * 0.42 * exp(-height * 0.22);
    float amount = 1.0 - exp(-away * fog * (0.36 + 0.7 * low) * smoothstep(0.0, 110.0, away) - behind);
    vec3 near = mix(zenith * 0.85, far, 0.14 + 0.22 * sunward(ray));
    return vec4(mix(near, far, amount * amount), amount);
}

vec3 inside_cloud(vec3 ray) {
    float wisps = value_noise(ray * 4.0 + vec3(0.0, -0.9 * time, 0.0));
    return mix(horizon * 0.9 + zenith * 0.25, haze * 0.6 + horizon * 0.5, saturate(0.7 * sunward(ray) + 0.5 * wisps));
}

// All that lies between the eye and a point, as a surface's `fog`.
vec4 dawn_air(vec3 position) {
    vec3 ray = normalize(position - eye), from = on_land(eye) - vec3(0.0, cloud_level, 0.0);
    float away = distance(position, eye) * land_scale;
    vec3 far = clear_sky(normalize(vec3(ray.x, max(ray.y, 0.0), ray.z)));
    vec4 air = haze_over(from.y, ray, away, far);
    air.rgb *= air.a;
    vec2 cloud = through_cloud(from, ray, away);
    // A loop, because a software renderer runs both sides of an `if`.
    for (int i = 0; i < int(cloud.y > 0.003); i++) {
        vec4 before = haze_over(from.y, ray, cloud.x, far);
        vec3 colour = cloud_colour(on_land(eye) + ray * cloud.x, ray, cloud.x);
        air = mix(air, vec4(mix(colour, before.rgb, before.a * before.a), 1.0), cloud.y);
    }
    for (int i = 0; i < int(whiteout > 0.0); i++) air = mix(air, vec4(inside_cloud(ray), 1.0), whiteout * (1.0 - exp(-0.4 * whiteout * away)));
    return vec4(air.rgb / max(air.a, 1e-4), air.a);
}

Surface unfogged_surface(vec3 albedo, vec3 normal, float through) {
    Surface it = lit_surface(albedo, normal, 0.0);
    it.through = through;
    // The shadows of clouds drift over the land, and spare what is in focus.
    float spared = fall(4.0, 16.0, land_scale * distance(v_position, eye + eye_forward * focus));
    it.sunlit = LEAN ? 0.85 : 0.15 + 0.85 * smoothstep(0.38, 0.55, value_noise(on_land(v_position).xz * 0.07 + time * 0.035) + 0.5 * spared);
    return it;
}

Surface outdoor_surface(vec3 albedo, vec3 normal, float through) {
    Surface it = unfogged_surface(albedo, normal, through);
    it.fog = dawn_air(v_position);
    return it;
}
