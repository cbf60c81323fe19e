// The sea, and the images in it. mood.x is the breeze and mood.y the mist, each from 0 to 1.
const float SEA = -1.8;
// Half the side of a lot's deck.
const float DECK = 12.4;

// For a vertex of an image: its height in the world, and 1, both times the share of the way to it
// at which the eye's ray meets the water, so that they interpolate truly. It is 0 for the real thing.
VARYING vec2 v_image;

#ifdef VERTEX

// What a mesh has under y = 0 is its own mirror image. This is the real twin of a point or a normal.
vec3 upright(vec3 local) { return a_position.y < 0.0 ? local * vec3(1.0, -1.0, 1.0) : local; }

// Places a vertex. One of an image slides along the eye's ray until it lies just on the water.
void stand(vec3 local) {
    v_local = local;
    v_position = transform * vec4(local, 1.0);
    v_normal = normalize(mat3(transform) * upright(a_normal));
    v_image = vec2(0.0);
    if (a_position.y >= 0.0) return;
#ifdef SHAPE_ONLY
    v_position = vec3(0.0);
#else
    float height = max(v_position.y - SEA, 0.0), above = max(eye.y - SEA, 0.05), share = above / (above + height);
    vec3 image = vec3(v_position.x, SEA - height, v_position.z);
    image.xz += 0.06 * min(height, 2.0) * sin(1.4 * time + 4.0 * height + 0.7 * image.zx);
    v_position = eye + (image - eye) * share * (0.998 - 0.007 * share);
    v_image = vec2(height, 1.0) * share;
#endif
}

#else

// Banks of mist lie on the water, and masts and roofs stand out of them.
Surface in_sea_mist(Surface it) {
    float bank = 0.5 + 0.25 * (sin(0.045 * v_position.x + 0.08 * time + 2.0 * sin(0.05 * v_position.z)) + sin(0.083 * v_position.z + 0.021 * v_position.x));
    float hidden = mood.y * smoothstep(20.0, 125.0 - 55.0 * bank, distance(v_position.xz, eye.xz)) * fall(-3.0, 7.0 + 12.0 * bank, v_position.y);
    it.fog.a = mix(it.fog.a, 1.0, (0.8 - 0.4 * evening) * hidden);
    return it;
}

// 1 in the gloom under the boardwalk and the decks.
float under_pier(vec2 place) {
    vec2 lot = abs(in_street > 0.0 ? on_lot(place) : place);
    return fall(-1.8, 1.6, min(max(lot.x, lot.y) - DECK, abs(place.y - road) - 6.8));
}

// The slope in xy, the height of the crest in z, and in w the share of the waves that are too small to see.
vec4 waves_at(vec2 place, vec3 ray, float pixel_width) {
    const int COUNT = LEAN ? 5 : 9;
    vec2 way = vec2(0.34, 0.94), stretched = ray.xz / max(-ray.y, 0.004);
    vec2 bent = place + vec2(5.0, 11.0) * value_noise(place * 0.05) + vec2(1.0, -0.8) * value_noise(place * 0.27 + 0.1 * time);
    vec4 sum = vec4(0.0);
    float rate = 0.36;
    for (int i = 0; i < COUNT; i++) {
        float shown = fall(0.7, 2.2, rate * pixel_width * (1.0 + abs(dot(way, stretched))));
        float phase = dot(way, bent) * rate - time * sqrt(rate) * 1.1;
        float peak = square(0.5 + 0.5 * sin(phase)), lean = cos(phase) * (0.3 + peak) * shown;
        sum += vec4(way * lean, (peak - 0.375) * shown, 1.0 - shown);
        // Each wave drags the smaller ones towards its crest, which breaks up their rows.
        bent += way * lean * 0.4 / rate;
        way = GOLDEN_TURN * way;
        rate *= LEAN ? 2.1 : 1.58;
    }
    return sum * vec4(vec3(LEAN ? 1.3 : 1.0) * vec3(vec2(0.05 + 0.025 * mood.x), 0.4), 1.0 / float(COUNT));
}

// The water, with the image of something that is `height` above it, if `has_image` is 1.
Surface sea(vec3 image, float height, float has_image) {
    vec3 ray = normalize(v_position - eye), at = eye + ray * (SEA - eye.y) / min(ray.y, -1e-4);
    float pixel_width = pixel_size(at);
    vec4 waves = waves_at(at.xz, ray, pixel_width);
    // Lanes of ruffled water carry the pattern on where single waves are lost.
    float lanes = value_noise(at.xz * vec2(0.022, 0.05) + 0.02 * time);
    float lace = value_noise(at.xz * vec2(1.9, 3.1) + 7.0 * waves.xy + 0.25 * time), close = fall(0.1, 0.45, pixel_width);
    vec3 normal = normalize(vec3(-waves.x, 1.0, -waves.y));
    float towards = dot(normal.xz, -ray.xz), gloom = under_pier(at.xz);

    vec3 in_beacon = in_map(beacon_projection, at + vec3(3.0 * waves.x, 0.1, 3.0 * waves.y));
    float sunlit = mix(1.0, textureLod(beacon_map, in_beacon, 0.0), within_map(in_beacon) * step(1e-6, beacon_texel));
    vec3 light = (fill * 1.1 + sunlight * (0.1 + 0.3 * sun.y) * sunlit) * (1.0 - 0.7 * gloom);
    vec3 depths = mix(vec3(0.008, 0.125, 0.23), vec3(0.03, 0.36, 0.36), saturate(0.2 + 0.35 * lanes + 0.45 * waves.z));
    depths = mix(depths, depths.ggg * vec3(0.3, 0.62, 0.72), 0.75 * mood.y);
    // Near by, ripples gather the light into a net.
    float net = fall(0.0, 0.09, abs(lace - 0.5)) * smoothstep(-0.2, 0.6, waves.z) * fall(0.02, 0.09, pixel_width / max(-ray.y, 0.01));
    depths += vec3(0.1, 0.17, 0.14) * net;
    // A low sun hardly gets into the water, which then takes its colour from the sky.
    float dusk = smoothstep(0.0, 0.3, horizon.r - horizon.b);
    vec3 colour = mix(depths, depths.rgg * vec3(1.0, 0.5, 0.95), dusk) * (light + 0.35 * luminance(light));

    vec3 bounced = reflect(ray, normal);
    bounced.y = abs(bounced.y) + 0.02 + 0.16 * waves.w * lanes;
    float grazing = 1.0 - saturate(dot(normal, -ray) + 0.16 * waves.w * lanes + 0.6 * towards);
    float mirroring = 0.05 + (0.72 - 0.25 * mood.x) * square(grazing) * mix(square(grazing), grazing, dusk);
    colour = mix(colour, sky_gradient(normalize(bounced)), mirroring * (1.0 - 0.8 * gloom));

    // Waves that are too small to see widen the sun's image, so that far off it is one steady path.
    vec3 halfway = sun - ray;
    vec2 miss = -halfway.xz / halfway.y - waves.xy * 1.25;
    float spread = 0.003 + 0.024 * waves.w * (0.6 + 0.8 * lanes), glint = exp(-dot(miss, miss) / spread);
    colour += sunlight * mix(haze, vec3(1.0), 0.2 + 0.5 * glint) * glint * sunlit * (0.55 - 0.3 * mood.y);

    colour += haze * 0.5 * exp(-dot(miss, miss) / 0.3) * mirroring * sunlit;

    float unbroken = fall(-0.05, 0.05, towards - 0.09 + (0.022 + 0.05 * (lace - 0.5) * close) * min(height, 3.5)) * fall(1.0, 16.0, height);
    colour = mix(colour, image * vec3(0.55, 0.7, 0.72) + 0.3 * depths * light, has_image * unbroken * (0.35 + 0.5 * square(grazing)));

    float whitecap = smoothstep(0.0, 0.18, waves.z + 0.42 * lace - 1.33 + 0.4 * mood.x) * fall(0.1, 0.5, pixel_width / max(-ray.y, 0.01));
    float lapping = has_image * fall(0.0, 0.04, height - 0.2 * lace - 0.1 * waves.z + 0.03);
    Surface it = glowing_surface(mix(colour, 0.8 * light + 0.25 * horizon, 0.8 * max(whitecap, lapping)), 1.0);
    // The sea stays darker than the sky, so that there is a horizon.
    it.fog.a *= 0.7 + 0.2 * mood.y;
    return in_sea_mist(it);
}

// A surface as it is, or as the water shows it.
Surface or_its_image(Surface it) {
    if (v_image.y <= 0.0) return in_sea_mist(it);
    vec3 light = 0.8 * fill * (0.6 + 0.4 * it.normal.y) + sunlight * 0.36 * saturate(dot(it.normal, sun) + 0.1);
    return sea(it.albedo * light + it.emission, v_image.x / v_image.y, 1.0);
}

#endif
