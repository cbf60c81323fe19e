// What is built in the water or beside it. PLASTER is a house's wall, which gets its colour and its
// windows here. STONE is a quay, MOSSY_STONE is rock, and whatever the tide reaches grows weed.
// Uses: lots coast_water
#ifdef VERTEX

const vec3 LIMEWASH[7] = vec3[7](vec3(0.85, 0.8, 0.7), vec3(0.85, 0.55, 0.16), vec3(0.8, 0.3, 0.22),
    vec3(0.24, 0.48, 0.62), vec3(0.85, 0.8, 0.7), vec3(0.86, 0.52, 0.46), vec3(0.36, 0.6, 0.48));

void shape() {
    stand(upright(a_position));
    v_data.zw = vec2(abs(a_normal.x) > 0.5 ? a_position.z : a_position.x, floor(200.0 * random_at(vec2(mod(transform[3].x, 832.0), transform[3].z)).r));
    if (v_surface == PLASTER) v_colour.rgb = LIMEWASH[int(v_data.w) % 7];
}

#else

bool is_cut() { return v_surface == LETTERING && textureLod(font_map, v_data.xy, 0.0).r < 0.45; }

// How much of a pixel a rectangle round the origin covers.
float within(vec2 place, vec2 half_size, float blur) {
    vec2 cover = clamp((half_size - abs(place)) / blur + 0.5, 0.0, 1.0);
    return cover.x * cover.y;
}

Surface surface() {
    vec3 albedo = v_colour.rgb, emission = vec3(0.0);
    float blur = 1.3 * pixel_size(v_position), height = v_image.y > 0.0 ? v_image.x / v_image.y : v_position.y - SEA;
    vec3 grain_size = v_surface == WOOD ? vec3(7.0, 1.6, 7.0) : v_surface == MOSSY_STONE ? vec3(0.35, 1.3, 0.35) : vec3(0.9);
    float grain = mix(0.5, value_noise(v_local * grain_size), fall(0.4, 1.4, blur * grain_size.x));
    albedo *= v_surface == PAINT ? 0.93 + 0.14 * grain : 0.75 + 0.5 * grain;

    if (v_surface == PLASTER) {
        vec2 cell = vec2(v_data.z / 1.9 + 0.5, (v_local.y - 0.5) / 2.4), place = (fract(cell) - 0.5) * vec2(1.9, 2.4);
        float has_window = step(abs(floor(cell.x)), v_local.y > 7.7 ? 0.0 : 1.0) * step(v_local.y, 10.1);
        float pane = within(place, vec2(0.33, 0.5), blur) * has_window;
        albedo = mix(mix(albedo, vec3(0.9), within(place, vec2(0.48, 0.66), blur) * has_window), vec3(0.03, 0.06, 0.1), pane);
        emission = vec3(2.2, 1.05, 0.22) * pane * lamps_lit * step(0.5, random_at(cell + vec2(floor(v_data.w + 0.5) + 3.0, 9.0)).r);
    } else if (v_surface == STONE) {
        vec2 cell = vec2(v_data.z / 1.5 + 0.5 * floor(v_local.y / 0.7), v_local.y / 0.7);
        albedo *= mix(1.0, 0.55 + 0.55 * within((fract(cell) - 0.5) * vec2(1.5, 0.7), vec2(0.7, 0.3), blur), fall(0.15, 0.5, blur));
    } else if (v_surface == MOSSY_STONE) {
        albedo *= 0.7 + 0.45 * smoothstep(0.35, 0.6, grain);
        albedo = mix(albedo, vec3(0.12, 0.21, 0.05), smoothstep(0.4, 0.55, v_normal.y + 0.4 * (grain - 0.5)) * smoothstep(3.5, 5.0, height));
    } else if (v_surface == LAMP) {
        emission = albedo * 3.5 * lamps_lit;
    }
    float tide = height + 0.5 * (grain - 0.5);
    albedo = mix(albedo * (1.0 - 0.4 * fall(0.7, 0.85, tide)), vec3(0.04, 0.085, 0.025), fall(0.3, 0.5, tide));

    Surface it = lit_surface(albedo, normalize(v_normal), v_surface == PAINT ? 0.7 : 0.2);
    it.emission = emission;
    return or_its_image(it);
}

#endif
