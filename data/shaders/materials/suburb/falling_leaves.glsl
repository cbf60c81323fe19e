// Leaves that drift down, in a small box and a large one that keep ahead of the camera.
// They wrap round in those, and so belong to the world.
// Uses: lots suburb_seasons
#ifdef VERTEX

void shape() {
    const float CEILING = 15.0;
    vec4 luck = a_data, more = fract(a_data.wxyz * 97.0);
    float span = luck.w < 0.25 ? 20.0 : 52.0, swing = time * (1.3 + more.y) + TAU * more.z;
    float height = fract(luck.y - time * (0.7 + 0.5 * more.w) / CEILING);
    vec2 middle = eye.xz + eye_forward.xz * 0.45 * span;
    vec2 within = fract(luck.xz + (time * vec2(1.2, 0.45) * (0.6 + more.y) - middle) / span) - 0.5;
    vec3 centre = vec3(middle + within * span, height * CEILING).xzy;
    centre += vec3(0.5 * sin(swing), -0.1 * cos(2.0 * swing), 0.35 * cos(0.7 * swing));

    float size = (0.11 + 0.07 * more.x) * fall(0.42, 0.5, max(abs(within.x), abs(within.y))) * fall(0.8, 1.0, height);
    // None covers the lens, whatever its length, and none is so small that it would sparkle.
    size *= smoothstep(1.2, 2.6, distance(centre, eye) * half_extent.y * 2.0) * fall(0.07, 0.14, pixel_size(centre));
    float spin = time * (more.w - 0.5) * 4.0 + TAU * more.x, roll = 1.1 * cos(swing);
    vec3 along = normalize(vec3(cos(spin), 0.9 * sin(swing), sin(spin)));
    vec3 level = vec3(-sin(spin), 0.0, cos(spin)), across = level * cos(roll) + cross(level, along) * sin(roll);
    v_position = centre + (along * a_position.x + across * a_position.y) * size;
    Surface leaf = lit_surface(leaf_colour(more.z), normalize(cross(across, along) + sun), 0.0);
    leaf.through = 0.8;
    v_colour.rgb = seen(leaf);
}

#else

bool is_cut() { return outside_leaf(v_local.xy) > 0.0; }

Surface surface() { return lit_at_corners(v_colour.rgb * (v_local.y < 0.0 ? 0.78 : 1.0)); }

#endif
