// Distant trees. Each clump of leaves is a flat disc that turns to the camera and is lit as a ball.
// A vertex lies at its clump's centre; its data holds its place on the unit disc, and the radius.
#ifdef VERTEX

void shape() {
    vec3 towards = normalize(eye - v_position);
    vec3 across = normalize(cross(vec3(0.0, 1.0, 0.0), towards)), up = cross(towards, across);
    vec3 on_disc = across * a_data.x + up * a_data.y;
    v_normal = on_disc + towards * (1.2 - length(a_data.xy));
    // The middle bulges, so that clumps overlap in curves.
    v_position += (on_disc + towards * 0.6 * (1.0 - length(a_data.xy))) * a_data.z * length(transform[0]);
}

#else

bool is_cut() { return false; }

Surface surface() {
    float close = fall(0.3, 1.0, pixel_size(v_position));
    float leaves = (value_noise(v_position * 0.9) + (LEAN ? 0.3 : 0.6 * value_noise(v_position * 2.1)) - 0.8) * close;
    vec3 normal = normalize(normalize(v_normal) + vec3(0.0, 0.2 + 0.7 * leaves, 0.0));
    vec3 albedo = v_colour.rgb * (0.72 + 0.42 * normal.y + 0.3 * leaves);
    Surface it = lit_surface(albedo, normal, 0.0);
    it.through = 0.3;
    return it;
}

#endif
