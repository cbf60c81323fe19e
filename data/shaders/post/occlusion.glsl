// How much of the sky each pixel sees. `picture` holds normals, `second_picture` depth.
#ifdef FRAGMENT

vec3 point_at(vec2 uv) {
    vec2 size = vec2(textureSize(second_picture, 0));
    uv = (floor(uv * size) + 0.5) / size;
    return ray_through(uv) * near_plane / max(1.0 - textureLod(second_picture, uv, 0.0).r, 1e-6);
}

vec4 shade() {
    vec4 shape = textureLod(picture, v_uv, 0.0);
    if (shape.a == 0.0) return vec4(1.0);
    vec3 point = point_at(v_uv);
    float depth = dot(point, eye_forward);
    float reach = clamp(0.075 * focus, 0.4, 4.0);
    vec2 spread = min(0.5 * reach / depth, 0.12 * half_extent.y * 2.0) / half_extent;
    float jitter = ordered_jitter(gl_FragCoord.xy);

    const int TAPS = 12;
    float hidden = 0.0;
    for (int i = 0; i < TAPS; i++) {
        float angle = float(i) * GOLDEN_ANGLE + jitter * TAU;
        float radius = (float(i) + 0.3 + fract(jitter * 5.0)) / float(TAPS);
        vec3 towards = point_at(v_uv + vec2(cos(angle), sin(angle)) * radius * spread) - point;
        float gap = length(towards) + 1e-4;
        hidden += saturate(dot(shape.xyz, towards) / gap - 0.12) * fall(reach * 0.7, reach * 2.0, gap);
    }
    return vec4(square(saturate(1.0 - 2.05 * hidden / float(TAPS))));
}

#endif
