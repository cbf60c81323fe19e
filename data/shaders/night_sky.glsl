// Stars, the halo, and on the horizon the towers of the cities that came before.
#ifdef FRAGMENT

// One star or none in each cell of a grid around the eye, never smaller than a pixel.
float stars(vec3 direction) {
    vec2 place = vec2(atan(direction.x, 1e-9 - direction.z), direction.y) * 256.0 / TAU;
    vec4 luck = random_at(place);
    float size = 0.02 + 0.05 * pow(luck.a, 6.0), blur = 82.0 * half_extent.y / screen.y;
    float spot = fall(0.0, size + blur, distance(fract(place), 0.25 + 0.5 * luck.rg)) * square(size / (size + 0.5 * blur));
    return spot * step(0.55, luck.b) * (0.75 + 0.25 * sin(time * 1.3 + 40.0 * luck.r));
}

// How far out a place lies, where 1 is the halo's edge. A polygon stands on end, with soft corners.
float halo_extent(vec2 place) {
    if (halo_sides == 0.0) return length(place);
    vec2 heading = place / max(length(place), 1e-6);
    float sum = 0.0;
    for (float side = 0.5; side < halo_sides; side++) {
        float angle = side * TAU / halo_sides;
        sum += pow(saturate(dot(heading, vec2(sin(angle), cos(angle)))), 36.0);
    }
    return length(place) * pow(sum, 1.0 / 36.0) / pow(cos(0.5 * TAU / halo_sides), 0.88);
}

// Paints the halo over the sky: a disc, a corona, and a dial that fills clockwise from the top.
vec3 with_halo(vec3 sky, vec3 direction) {
    float ahead = dot(direction, halo);
    if (ahead < 0.1) return sky;
    vec3 right = normalize(cross(halo, vec3(0.0, 1.0, 1e-6)));
    vec2 place = vec2(dot(direction, right), dot(direction, cross(right, halo))) / (ahead * tan(halo_radius));
    float radius = max(length(place), 1e-6), blur = 2.4 * half_extent.y / (screen.y * halo_radius);
    float turn = fract(atan(place.x, place.y + 1e-9) / TAU), beyond = halo_extent(place) - 1.0, inside = fall(-blur, blur, beyond);
    vec3 pale = mix(halo_light, vec3(brightest(halo_light)), 0.35);

    float streamers = fractal(vec3(place / radius * 5.0, 0.8 * beyond - 0.12 * time));
    vec3 corona = halo_light * 0.55 * exp(-abs(beyond) / (0.03 + 0.42 * square(streamers)));
    corona += pale * 2.0 * exp(-abs(beyond) * 55.0);
    float bands = fractal(place * vec2(1.2, 5.0) + vec2(0.03 * time, 0.0));
    float rise = smoothstep(-1.1, 1.0, place.y + 0.6 * (bands - 0.5));
    // Squaring deepens a colour as dusk does.
    vec3 dusk = halo_light * halo_light / max(brightest(halo_light), 1e-6);
    vec3 disc = mix(dusk * 0.35, mix(halo_light, pale, 0.3) * 0.95, rise * rise);
    disc = mix(sky * 0.4, disc, halo_core) + halo_light * 0.5 * exp(-abs(beyond) * 16.0);
    vec3 colour = mix(sky + corona, disc, inside);

    float done = fall(-0.001, 0.001, turn - halo_progress);
    float head = done * exp(-45.0 * abs(halo_progress - turn));
    float track = fall(0.0, blur, abs(beyond - 0.085) - 0.004 - 0.005 * done);
    float gap = abs(fract(turn * 100.0 + 0.5) - 0.5) * TAU / 100.0, is_tenth = step(fract(turn * 10.0 + 0.05), 0.1);
    float tick = fall(0.0, blur, gap - 0.002) * fall(0.0, blur, abs(beyond - 0.14 - 0.012 * is_tenth) - 0.012 - 0.012 * is_tenth);
    colour += halo_arc * (track * (0.16 + done + 3.0 * head) + tick * (0.14 + 0.45 * done));
    // It sinks into the same fog as the floor, which hides where they meet.
    return mix(sky, colour, smoothstep(0.0, 0.05, direction.y) * smoothstep(0.1, 0.5, ahead));
}

// One rank of `count` towers round the horizon, in front of `behind`. `clearness` is how much of it
// the air lets through.
vec3 with_rank(vec3 behind, vec3 sky, vec2 place, float count, float tallest, float clearness) {
    float along = place.x * count, blur = 2.0 * half_extent.y / screen.y, width = TAU / count;
    vec4 tower = random_at(vec2(mod(along, count), count));
    float district = 0.5 + 0.3 * sin(place.x * TAU * 5.0 + count) + 0.2 * sin(place.x * TAU * 13.0 - count);
    float across = (fract(along) - 0.5) * width, half_width = width * mix(0.36, 0.56, tower.g);
    // Some have a narrower storey on top, and some a pitched roof.
    float top = tallest * (0.16 + 0.14 * tower.a + district * district * (0.2 + tower.r * tower.r));
    top += tower.b < 0.3 ? -0.9 * abs(across) : tower.b < 0.6 ? -0.2 * top * fall(-blur, blur, 0.5 * half_width - abs(across)) : 0.0;
    float inside = min(half_width - abs(across), top - place.y);
    float cover = smoothstep(-blur, blur, inside) * smoothstep(0.0, 0.36 * tallest, place.y);

    vec2 cell = vec2(along * 7.0, place.y * 5.0 / width);
    float pane = step(0.9, random_at(cell + count).a) * fall(0.15, 0.45, length(fract(cell) - 0.5)) * fall(0.06, 0.25, blur / width);
    vec3 face = sky * 0.3 + halo_light * (0.9 * pane + 0.06 * fall(0.0, 0.001 + 2.0 * blur, inside));
    return mix(behind, mix(sky, face, clearness), cover);
}

// `sky` is the bare air in that direction.
vec3 with_skyline(vec3 behind, vec3 sky, vec3 direction) {
    vec2 place = vec2(atan(direction.x, 1e-9 - direction.z) / TAU + 0.5, direction.y);
    return with_rank(with_rank(behind, sky, place, 311.0, 0.085, 0.5), sky, place, 173.0, 0.1, 0.85);
}

vec4 shade() {
    vec3 direction = normalize(ray_through(v_uv));
    vec3 bare = sky_colour(direction), colour = bare;
    // Slow veils of light keep the dark from being one flat colour.
    float veils = fractal(direction * vec3(2.5, 7.0, 2.5) + vec3(0.0, -0.02, 0.01) * time);
    float aloft = smoothstep(0.0, 0.12, abs(direction.y)) * exp(-abs(direction.y) * 2.2);
    colour += haze * aloft * 0.9 * square(smoothstep(0.3, 0.9, veils));

    vec3 starry = colour + stars(direction) * smoothstep(0.03, 0.25, direction.y) * mix(vec3(1.2), halo_light, 0.3);
    colour = mix(colour, with_halo(starry, direction), saturate(5.0 * brightest(halo_light)));
    return finite(vec4(with_skyline(colour, bare, direction), 0.0));
}

#endif
