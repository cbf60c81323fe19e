// Sandstone in beds, streaked by rain, with moss on whatever faces up. Its colour is the instance's.
// On a crag, v_data.x is 1 on the lid and v_data.y says how deep in a cleft a point lies.
// v_first: how flooded the lid is, how fine the grain is, whether the mesh is a crag, and its moss.
// v_second.x is how thickly petals cover the lid.
// Uses: terraces_dawn terraces_crowd terraces_water
#ifdef VERTEX

void shape() {
    v_data *= v_first.z;
    join_the_crowd();
}

#else

bool is_cut() { return false; }

Surface surface() {
    vec3 place = v_local * v_first.y, normal = facing_normal();
    float close = fall(0.03, 0.12, pixel_size(v_position) * v_first.y), lid = step(0.5, v_data.x);
    float streaks = value_noise(place * vec3(3.4, 0.35, 3.4)), patches = value_noise(place * 1.1 + 9.0);
    float beds = LEAN ? 0.5 : value_noise(place * vec3(0.7, 7.0, 0.7) + patches), chips = LEAN ? 0.5 : value_noise(place * vec3(11.0, 8.0, 11.0));
    // Joints and beds part it into blocks, each with a face of its own.
    vec3 jointed = place * vec3(7.0, 1.3, 7.0) + vec3(1.2 * patches + 0.5 * chips, 0.6 * streaks + 0.6 * chips, 1.2 * patches + 0.5 * beds);
    vec4 block = mix(vec4(0.5), random_at(floor(jointed.xz) + floor(jointed.y) * vec2(37.0, 71.0)), (0.3 + 0.7 * close) * (0.6 + 0.4 * v_first.z));
    vec3 across = cross(normal, vec3(0.0, 1.0, 0.0));
    vec3 bumps = across * (1.1 * (block.r - 0.5) + 0.5 * close * (chips - 0.5)) + vec3(0.0, 0.7 * (beds - 0.5) * close + 0.4 * (block.g - 0.5), 0.0);
    normal = normalize(normal + bumps * (1.0 - lid));

    vec3 stone = v_colour.rgb * mix(vec3(0.32, 0.4, 0.52), vec3(1.0, 0.92, 0.86), smoothstep(0.25, 0.7, streaks));
    stone *= (0.62 + 0.62 * mix(0.5, 0.6 * beds + 0.4 * chips, close)) * (0.75 + 0.5 * block.b);
    float moss = smoothstep(0.62, 0.8, 0.7 * normal.y + 0.75 * patches + 0.45 * mix(0.5, chips, close) + 0.25 * v_data.y + v_first.w - 0.24);
    vec3 albedo = mix(stone, mix(forest * 0.8, crop * 0.55, saturate(chips * normal.y + 0.5 * lid * streaks)), max(moss, lid));

    float level = 4.0 * value_noise(place.xz * 0.45);
    float pool = lid * v_first.x * (1.0 - stripe(level, 0.12, max(fwidth(level), 1e-3)));
    float petals = lid * v_second.x * (0.65 + 0.35 * chips);
    albedo = mix(albedo, blossom, petals);
    pool *= 1.0 - petals;
    Surface it = crowded_surface(albedo * (1.0 - 0.6 * v_data.y) * (1.0 - 0.8 * pool), normal, 0.3 * lid);
    // The low sun wraps round an edge, and cloud throws its light back into the shade.
    vec3 ray = normalize(v_position - eye);
    float wrapped = square(1.0 + dot(normal, ray)) * saturate(dot(normal, sun) + 0.55) * saturate(dot(ray, sun)) * (1.0 - lid);
    it.emission = albedo * (0.5 * petals + 0.6 * v_colour.a + haze * (0.02 + 3.6 * wrapped * unshadowed(v_position + 0.3 * normal)));
    // A stone that is studied shows the spiral that is carved in it.
    for (int i = 0; i < int(v_colour.a > 0.0); i++) {
        float spiral = 6.0 * length(v_local.xz) + atan(v_local.z, v_local.x + 1e-5) / TAU + 0.5 * patches;
        it.emission += haze * fall(0.08, 0.2, abs(fract(spiral) - 0.5)) * fall(3.0, 4.0, spiral) * 7.0 * v_colour.a;
    }
    for (int i = 0; i < int(pool > 0.0); i++) it.emission += water_light(ruffled(place)) * pool;
    return it;
}

#endif
