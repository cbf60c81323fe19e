// Shafts indoors: a march through the light of the windows, which the stain map holds.
// `picture` holds the surfaces. Alpha is the nearness at which the march stopped.
#ifdef FRAGMENT

// Sunbeams show in smoke this much better than lamps do.
const float GAIN = 10.0;

// The stretch of a ray that lies within the beacon's map, from its place there and its change per metre.
vec2 within_the_map(vec2 place, vec2 change) {
    change += vec2(equal(change, vec2(0.0))) * 1e-9;
    vec2 first = min(-place / change, (1.0 - place) / change), last = max(-place / change, (1.0 - place) / change);
    return vec2(max(max(first.x, first.y), 0.0), min(last.x, last.y));
}

// Billows that rise slowly, about 1 on average. They are as large as suits the room.
float billows(vec3 position) {
    vec3 place = position * 7.0 / mist_sphere.w - time * vec3(0.03, 0.09, 0.0);
    place += 0.45 * sin(2.1 * place.yzx + 0.2 * time);
    return 0.4 + 1.5 * smoothstep(0.3, 0.85, value_noise(place));
}

vec4 shade() {
    float near = texelFetch(picture, ivec2(v_uv * vec2(textureSize(picture, 0))), 0).a;
    vec3 ray = normalize(ray_through(v_uv));
    vec3 from = in_map(beacon_projection, eye), change = in_map(beacon_projection, eye + ray) - from;
    vec2 lit = within_the_map(from.xy, change.xy);
    float span = max(min(min(distance_along(ray, near), lit.y), lit.x + 3.0 * mist_sphere.w) - lit.x, 0.0);

    int steps = quality == 0 ? 10 : quality == 1 ? 16 : 24;
    float jitter = ordered_jitter(gl_FragCoord.xy), stride = span / float(steps), clear = 1.0;
    vec3 light = vec3(0.0);
    for (int i = 0; i < steps; i++) {
        float away = lit.x + (float(i) + jitter) * stride;
        vec3 place = from + change * away;
        vec4 stain = textureLod(stain_map, place.xy, 0.0);
        float amount = stride * GAIN * mist * billows(eye + ray * away) * stain.a * textureLod(beacon_map, place, 0.0);
        // Smoke right at the lens would only be a veil.
        amount *= smoothstep(0.1, 0.6, away / min(focus, mist_sphere.w));
        // A shaft hides those behind it, or many colours would add up to white.
        float caught = clear * (1.0 - exp(-amount * brightest(stain.rgb)));
        light += stain.rgb / (brightest(stain.rgb) + 1e-4) * caught;
        clear -= caught;
    }
    // Where shafts cross, the stronger colour wins: grey is taken out, and then magenta.
    light -= 0.6 * min(light.r, min(light.g, light.b));
    light.rb -= 0.7 * max(min(light.r, light.b) - light.g, 0.0);
    // Faint light is drawn in, so that there is dark between the shafts.
    return finite(vec4(light * sunlight * 0.5 * (0.12 + 0.88 * smoothstep(0.0, 0.55, 1.0 - clear)), near));
}

#endif
