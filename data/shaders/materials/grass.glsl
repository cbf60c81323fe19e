// Blades of grass (LEAF) and flowers (FABRIC). v_first.x is the distance at which they have shrunk away.
// Uses: lots
#ifdef VERTEX

void shape() {
    vec3 root = transform * vec4(a_data.x, 0.0, a_data.y, 1.0);
    vec2 lot = on_lot(root.xz);
    float lawn = mown(lot), clump = value_noise(root.xz * 0.7);
    float size = fall(0.55, 1.0, distance(root, eye) / v_first.x);
    // Nothing grows through the pavement, and little between the stepping stones.
    size *= step(lot.y, lot_reach + 0.42) * (abs(lot.x) < 0.75 && lot.y > 5.5 ? 0.3 : 1.0);
    float height = mix(0.2 + 0.36 * clump, 0.075 + 0.07 * clump, lawn) * (0.6 + 0.7 * a_data.z);

    vec3 offset = mat3(transform) * a_position;
    float tip = a_position.y;
    if (v_surface == FABRIC) {
        size *= step(mix(0.35, 0.62, lawn), value_noise(root.xz * 0.23 + 31.0));
        // The dog has dug up those in its yard. The others nestle in the grass, and half face the lens.
        size *= step(2.4, distance(vec2(abs(lot.x), lot.y), vec2(7.5, 9.2)));
        vec3 tilt = normalize(eye_up + 1.1 * vec3(eye_forward.x, 0.0, eye_forward.z));
        offset = (eye_right * a_normal.x - tilt * a_normal.z) * 0.07 * mix(1.3, 0.75, lawn) + vec3(0.0, 0.8 * height, 0.0);
        v_data.xy = a_normal.xz * 1.42;
    } else {
        // A blade is never much thinner than a pixel, or it would sparkle.
        float width = max(mix(1.3, 0.8, lawn), 25.0 * pixel_size(root));
        offset *= tip > 0.5 ? vec3(5.0, 1.0, 5.0) * height : vec3(width);
        v_colour.rgb = grass_colour(root.xz, 0.0) * mix(vec3(0.82), vec3(1.4, 1.25, 1.1) + 0.25 * a_data.z, tip);
    }
    v_position = root + (offset + wind(root) * 0.4 * height * tip) * size;
    v_normal = normalize(vec3(0.0, 1.0, 0.0) + (v_surface == LEAF ? 0.2 : 0.0) * v_normal);
    v_colour.rgb = seen(turf(v_colour.rgb, 0.45));
}

#else

// A flower is a square with six petals cut out of it, while it is large enough to show them.
bool is_cut() {
    if (v_surface != FABRIC || pixel_size(v_position) > 0.016) return false;
    return length(v_data.xy) > 0.5 + 0.5 * sqrt(abs(sin(3.0 * atan(v_data.y, v_data.x + 1e-6))));
}

Surface surface() {
    float is_heart = float(v_surface == FABRIC) * fall(0.26, 0.34, length(v_data.xy));
    return lit_at_corners(mix(v_colour.rgb, v_colour.r * vec3(1.0, 0.55, 0.04), is_heart));
}

#endif
