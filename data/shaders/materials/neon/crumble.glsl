// `City::shards` coming apart, from the top down. v_first.x runs from 0, whole, to 1, gone.
// v_second.rgb is the colour in which a loose triangle's edges burn.
VARYING vec3 v_corners;
flat VARYING float v_loose;

#ifdef VERTEX

vec3 turned(vec3 p, vec3 axis, float angle) {
    return mix(axis * dot(axis, p), p, cos(angle)) + cross(axis, p) * sin(angle);
}

void shape() {
    v_corners = vec3(equal(vec3(a_data.w), vec3(0.0, 1.0, 2.0)));
    vec4 luck = random_at(a_data.xz * 3.0 + a_data.y * 40.0);
    vec3 centre = transform * vec4(a_data.xyz, 1.0), axis = normalize(luck.yzw - 0.499);
    float due = 0.08 * luck.x + 0.22 * value_noise(centre * 0.6) + 0.3 * (1.0 - a_data.y);
    v_loose = saturate((v_first.x - due) / 0.4);
    float angle = 6.0 * square(v_loose);
    vec3 gust = vec3(sin(centre.z * 0.3) * 2.0 + 1.5, 4.0 + 6.0 * luck.y, sin(centre.x * 0.3) * 2.0);
    vec3 drift = (v_normal * 0.4 + axis * 0.5) * v_loose + gust * square(v_loose);
    v_position = centre + drift * step(1e-6, v_first.x) + turned(v_position - centre, axis, angle) * (1.0 - v_loose);
    v_normal = turned(v_normal, axis, angle);
}

#else

bool is_cut() { return false; }

Surface surface() {
    vec3 pixels = v_corners / max(fwidth(v_corners), 1e-6);
    float line = fall(0.0, 0.6 + screen.y / 1100.0, min(pixels.x, min(pixels.y, pixels.z)));
    Surface it = lit_surface(v_colour.rgb, facing_normal(), 0.8);
    it.emission = v_second.rgb * (line * (0.3 * smoothstep(0.0, 0.12, v_first.x) + 1.5 * v_loose) + 9.0 * pow(v_loose, 7.0));
    return it;
}

#endif
