// Smears `picture` along each pixel's way across it. `second_picture` is the scene, for its depth, and
// `third_picture` is what materials/motion.glsl drew. Alpha is the radius of the blur, as in defocus.glsl.
#ifdef FRAGMENT

// Whether the scene at a place is at about a moving thing's distance.
float shows(float near, vec2 uv) {
    return fall(0.1, 0.25, abs(textureLod(second_picture, uv, 0.0).a / near - 1.0));
}

vec4 shade() {
    const int TAPS = 10;
    vec4 centre = textureLod(picture, v_uv, 0.0), mover = textureLod(third_picture, v_uv, 0.0);
    float near = textureLod(second_picture, v_uv, 0.0).a, defocus = centre.a * has_defocus;

    // Nearness is the w of the point, so the sky is a point at infinity and needs no special case.
    vec4 point = vec4(eye * near + ray_through(v_uv) * focus, near);
    vec2 way = streak(view_projection * point, earlier_view_projection * point);
    float mover_near = max(mover.a / max(mover.b, 1e-3), 1e-4), is_beside_it = 0.0;
    if (mover.b > 0.3 && near < 1.2 * mover_near) {
        vec2 its_way = (mover.rg / mover.b - 0.5) * 2.0 * LONGEST_STREAK;
        is_beside_it = 1.0 - shows(mover_near, v_uv);
        way = its_way;
    }
    float radius = 0.35 * length(way);
    if (radius * screen.y < 0.7) return vec4(centre.rgb, defocus);

    // What lies beside a moving thing is not smeared itself. It is only veiled by the thing's taps.
    vec2 to_uv = vec2(screen.y / screen.x, 1.0);
    float jitter = ordered_jitter(gl_FragCoord.xy);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        vec2 uv = v_uv + way * to_uv * ((float(i) + jitter) / float(TAPS) - 0.5);
        float counts = is_beside_it > 0.0 ? mix(1.0, shows(mover_near, uv), is_beside_it) : 1.0;
        sum += mix(centre.rgb, min(textureLod(picture, uv, 0.0).rgb, 6.0), counts);
    }
    return vec4(sum / float(TAPS), max(defocus, radius));
}

#endif
