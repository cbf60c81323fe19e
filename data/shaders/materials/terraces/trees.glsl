// Each clump of leaves is a hexagon that turns to the camera, and is frayed where that would show.
// A vertex lies at its clump's centre. Its data holds its corner, the radius, and when it sprouts;
// its colour holds a tone and a chance of flowering. v_first is the clock, and the share in flower.
// Uses: terraces_dawn terraces_crowd

flat VARYING float v_luck;

#ifdef VERTEX

void shape() {
    vec3 towards = normalize(eye - v_position);
    vec3 across = normalize(cross(vec3(0.0, 1.0, 1e-3), towards)), up = cross(towards, across);
    float flowering = smoothstep(0.0, 0.12, v_first.y - 0.88 * a_colour.g);
    float radius = a_data.z * length(transform[0]) * smoothstep(0.0, 1.0, v_first.x - a_data.w) * (1.0 + 0.15 * flowering);
    // From the side a crown is flat, as a pine's is.
    vec3 corner = across * a_data.x + up * a_data.y * mix(0.68, 1.0, abs(towards.y));
    v_normal = corner + 0.45 * towards + vec3(0.0, 0.35, 0.0);
    v_position += (corner + 0.4 * towards) * radius;
    v_colour = vec4(mix(mix(forest * 0.9, crop * 0.6, square(a_colour.r)), mix(blossom, haze, 0.15 + 0.3 * a_colour.r) * 0.85, flowering), flowering);
    v_data.z = radius;
    v_luck = 200.0 * a_colour.r;
    join_the_crowd();
}

#else

float tufts() { return value_noise(v_data.xy * vec2(3.2, 4.2) + v_luck); }

bool is_cut() {
    float frayed = smoothstep(2.0, 6.0, v_data.z / pixel_size(v_position));
    return length(v_data.xy) > 1.0 - frayed * (0.12 + 0.45 * tufts());
}

Surface surface() {
    float close = smoothstep(3.0, 10.0, v_data.z / pixel_size(v_position));
    float leaves = LEAN ? 0.0 : close * (0.5 - tufts() + 0.6 * (value_noise(v_data.xy * 11.0 + v_luck) - 0.5));
    vec3 albedo = v_colour.rgb * (0.8 + 0.35 * v_data.y + 0.7 * leaves);
    float thin = saturate(0.15 + 0.6 * v_data.y + 0.5 * dot(v_data.xy, v_data.xy) + leaves);
    Surface it = crowded_surface(albedo, normalize(v_normal + vec3(0.0, leaves, 0.0)), 0.7 * thin);
    it.emission = albedo * 0.22 * v_colour.a;
    return it;
}

#endif
