// Distant spruces, which are small and many, and so are lit at their corners. Their snow is PLASTER.
// Uses: lots snow_winter
#ifdef VERTEX

void shape() {
    // A normal that points away from the trunk hides the facets.
    vec3 normal = normalize(mat3(transform) * vec3(a_position.x, 0.7 * length(a_position.xz) + 0.05, a_position.z));
    vec3 snow = snow_colour(v_position.xz), needles = mix(v_colour.rgb * sqrt(nightfall()), snow, 0.03);
    // Far off, snow and needles draw together, so that their stripes do not shimmer.
    float blend = 0.3 * smoothstep(0.05, 0.6, pixel_size(v_position));
    vec3 albedo = mix(needles, snow, v_surface == PLASTER ? 0.62 - 1.1 * blend : 0.3 * blend);
    Surface it = lit_surface(albedo, normal, 0.0);
    // Frost smoke lies between the trees, and parts each stand from the next.
    it.fog.a = mix(it.fog.a, 1.0, 0.4 * fall(0.0, 8.0, a_position.y) * smoothstep(50.0, 220.0, distance(v_position, eye)));
    v_colour.rgb = seen(it);
}

#else

bool is_cut() { return false; }

Surface surface() { return lit_at_corners(v_colour.rgb); }

#endif
