// Hills, cut into terraces. The mesh is smooth: each pixel works out which step it would see.
// A vertex's data is a plane from which the height follows in curves, and how wooded it is there.
// `picture` is `Fields`, which changes the grid's cells one by one.
// Uses: terraces_dawn terraces_water

// From the middle to the edge of the grid; 0 where there is none.
uniform float field_reach;
uniform float now;
// 0 while the cells ripen in their turn, and 1 while they flood.
uniform float is_flooding;
// Above this the hill is a level lake; 0 where there is none.
uniform float lake_level;

// How far a point of this height is above the lake.
float above_lake(float height) { return lake_level > 0.0 && length(v_local.xz) < 30.0 ? height - lake_level : -1.0; }

#ifdef VERTEX

void shape() { v_position.y -= max(above_lake(a_position.y), 0.0) / land_scale; }

#else

bool is_cut() { return false; }

// Seconds since this cell's turn, its field's tone, whether it was drawn, and whether it is in the grid.
vec4 field_here() {
    vec2 place = v_local.xz / max(2.0 * field_reach, 1e-3) + 0.5;
    vec4 cell = texelFetch(picture, ivec2(clamp(place, 0.0, 0.9999) * vec2(textureSize(picture, 0))), 0);
    float is_within = step(max(abs(v_local.x), abs(v_local.z)), field_reach);
    return vec4(now - 255.0 * (cell.r + cell.g / 256.0), cell.ba, 1.0) * is_within;
}

Surface surface() {
    vec3 place = v_local, view = normalize(eye - v_position);
    vec2 uphill = 2.0 * v_data.yz;
    vec4 field = field_here();
    float grain = LEAN ? 0.3 : value_noise(place.xz * 9.0) * fall(0.03, 0.15, pixel_size(v_position) * land_scale);

    // The far hills have taller steps, which can still be told apart.
    float rise = length(place.xz) < 46.0 ? 0.125 : 0.34;
    float height = v_data.x + dot(v_data.yz, place.xz) + 0.1 * value_noise(place.xz * 0.7);
    float lake = smoothstep(-0.03, -0.02, above_lake(height));
    float level = height / rise, blur = max(fwidth(level), 1e-3);
    // Of a stair, the eye sees riser and tread in the ratio of their projected areas.
    float facing = max(-dot(uphill, view.xz), 0.0);
    float riser = 0.28 * facing / (facing + abs(view.y) + 1e-3), lip = min(0.03 * length(uphill) / rise + 0.03, 0.14);
    float wall = stripe(level, riser, blur), bank = stripe(level, riser + lip, blur);
    float wall_mirrored = LEAN ? 0.0 : stripe(-level, 0.3 * riser + 0.02, blur);

    // Each step is parted into paddies by low banks.
    float along = dot(place.xz, vec2(0.03, 0.02)) / rise + 1.5 * sin(place.x * 0.2 + place.z * 0.3 + floor(level) * 17.3);
    vec4 luck = mix(random_at(vec2(along, level)), vec4(0.5), smoothstep(0.4, 1.2, blur));
    float along_blur = clamp(fwidth(along), 1e-3, 0.5);
    bank = max(bank, stripe(along + 0.01, 0.02, along_blur)) * (1.0 - lake);
    wall_mirrored *= 1.0 - lake;
    luck = mix(luck, vec4(0.5), lake);

    float turned = smoothstep(0.0, 0.25, field.x), ripe = field.w * max(turned, is_flooding);
    float wet = mix(step(0.14 + 0.2 * step(1e-3, lake_level), luck.r), turned * is_flooding, field.w) * fall(0.3, 0.5, v_data.w);
    vec3 green = mix(forest * 1.2, crop * 0.6, 0.1 + 0.9 * luck.g), gold = mix(crop * 0.5, (haze + 0.35) * vec3(0.25, 0.25, 0.1), 0.2 + 0.8 * field.y);
    vec3 tread = mix(green, gold * (0.75 + 0.5 * luck.g), ripe);
    tread = mix(tread, blossom, field.z) * (0.85 + 0.3 * grain);
    vec3 edge = mix(mix(crop * 0.3, forest * 0.45, saturate(wall / max(bank, 1e-3))), blossom * 0.7, field.z);
    vec3 albedo = mix(mix(tread, forest * 0.1, wet), edge * (0.7 + 0.6 * grain), bank);
    vec3 slope = normalize(vec3(-uphill.x, 1.0, -uphill.y));
    vec3 normal = normalize(slope + 1.5 * wall * vec3(slope.x, 0.0, slope.z));

    float crowns = LEAN ? 0.5 : value_noise(place.xz * 0.35 / rise), wooded = smoothstep(0.42, 0.58, v_data.w + 0.2 * (crowns - 0.5));
    albedo = mix(albedo, forest * (0.3 + 0.8 * crowns), wooded);

    // Ripples run after the front of a flood, which is white.
    float fresh = field.w * is_flooding * exp(-2.2 * max(field.x, 0.0));
    vec2 tilt = (luck.ba - 0.5) * 0.09 + 0.09 * fresh * sin(field.x * 19.0);
    vec3 silt = mix(vec3(1.05), 0.4 + 1.1 * zenith, smoothstep(0.5, 1.0, luck.b));
    vec3 water = vec3(0.0);
    for (int i = 0; i < int(wet * (1.0 - wooded) > 0.0); i++) water = water_light(tilt + ruffled(place)) * silt * (1.0 - 0.75 * wall_mirrored);
    Surface it = outdoor_surface(albedo, normal, 0.2 * (1.0 - wet) * (1.0 - wooded) * (1.0 - wall));
    it.emission = mix(water, blossom * luminance(water) * 1.5, 0.8 * field.z) * wet * (1.0 - bank) * (1.0 - wooded);
    it.emission += (haze + 0.6) * field.w * step(0.0, field.x) * exp(-9.0 * abs(field.x)) * mix(0.25, 1.1, is_flooding) * (1.0 - 0.7 * bank);
    return it;
}

#endif
