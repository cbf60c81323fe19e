// The air under the hill: black below, and dusty with daylight above.

// Where all is gloom.
uniform float gloom_distance;
// From 0 to 1, as the flight bursts into the day.
uniform float breakout;
uniform vec3 moss;
uniform vec3 sap;
// 1, or 0 for a black background.
uniform float gloom_light;

vec3 gloom(vec3 ray) {
    float up = saturate(0.5 + 0.5 * dot(ray, sun) + 0.12 * dot(ray, eye_up));
    vec3 deep = vec3(0.012, 0.014, 0.013) + (zenith * 0.17 + moss * 0.13) * up * up;
    return (deep + sunlight * 0.05 * power(up, 6.0)) * gloom_light;
}

// The day burns a hole ahead, which widens until it is all that there is.
vec4 broken_into(vec4 air, vec3 ray, float away) {
    float hole = fall(0.0, 0.55, distance(ray, normalize(eye_forward + 0.12 * eye_up)) + 0.55 - 1.5 * breakout);
    vec3 day = horizon * 0.65 + sunlight * 0.06;
    float day_share = hole * (1.0 - exp(-away * 0.5 * breakout * breakout));
    vec4 sum = mix(vec4(air.rgb * air.a, air.a), vec4(day, 1.0), day_share);
    return vec4(sum.rgb / max(sum.a, 1e-4), sum.a);
}

// The sun finds its way down in patches, and always to what is in focus.
Surface buried_surface(vec3 albedo, vec3 normal, float gloss) {
    Surface it = lit_surface(albedo, normal, gloss);
    vec3 ray = normalize(v_position - eye);
    float away = distance(v_position, eye), in_focus = fall(0.8, 3.0, distance(v_position, eye + eye_forward * focus));
    it.sunlit = 0.06 + smoothstep(0.55, 0.7, value_noise((v_position.xz - v_position.y * sun.xz / sun.y) * 0.5) + 0.35 * in_focus);
    float shown = exp(-power(away / 19.0, 1.6)) * fall(0.65 * gloom_distance, gloom_distance, away);
    it.fog = broken_into(vec4(gloom(ray), 1.0 - shown), ray, away);
    return it;
}
