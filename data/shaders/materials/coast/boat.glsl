// What moves on the water or over it, with its head to +x. CARD is a hull, which comes as an oval
// bowl 6 m long and gets its bow and its sheer here. FABRIC is a sail, and LEAF is a wing.
// Uses: lots coast_water
#ifdef VERTEX

void shape() {
    vec3 local = upright(a_position);
    if (v_surface == CARD) {
        float along = local.x / 3.0, forward = max(along, 0.0);
        local *= vec3(1.0, 1.0 + 0.2 * along * along + 0.35 * forward * forward, 1.0 - 0.5 * forward * forward);
        local.x = max(local.x + 0.3 * forward * local.y, -2.6);
    } else if (v_surface == LEAF) {
        float own = time + 40.0 * length(transform[0]), beating = smoothstep(-0.2, 0.5, sin(0.7 * own));
        local.y += beating * 0.42 * abs(local.z) * sin(8.0 * own - 1.3 * abs(local.z));
    }
    stand(local);
    // In the street, decks take the berths beside the site.
    if (in_street > 0.0 && transform[3].y < 0.0 && abs(transform[3].z - road) < road + DECK) v_position = vec3(0.0);
}

#else

bool is_cut() { return false; }

Surface surface() {
    float close = fall(0.04, 0.12, pixel_size(v_position));
    Surface it = lit_surface(v_colour.rgb, normalize(v_normal), 0.5);
    if (v_surface == CARD) {
        it.albedo *= 1.0 - 0.3 * close * smoothstep(0.5, 1.0, sin(v_local.y * 36.0));
    } else if (v_surface == FABRIC) {
        // The cloth is flat, and only shaded as if it were full.
        it.normal = normalize(it.normal + vec3(0.5 * sin(1.1 * v_local.x + 0.2 * v_local.y), 0.2, 0.0));
        it.albedo *= 1.0 - 0.15 * close * smoothstep(0.8, 1.0, sin(v_local.y * 8.0 + 2.0 * v_local.x));
        it.through = 0.8;
        it.emission = it.albedo * sunlight * 0.06;
    } else if (v_surface == LEAF) {
        it.through = 0.8;
    } else if (v_surface == LAMP) {
        it.emission = it.albedo * 3.0 * lamps_lit;
        it.albedo = vec3(0.04, 0.09, 0.14);
    }
    return or_its_image(it);
}

#endif
