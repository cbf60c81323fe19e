// How grass grows in every season. v_first.x is the distance at which it has shrunk away.
#ifdef VERTEX

struct Tuft {
    vec3 root;
    vec2 lot;
    // 1 where it is mown.
    float lawn;
    float height;
    // From 0 where nothing grows to 1.
    float size;
};

Tuft tuft() {
    vec3 root = transform * vec4(a_data.x, 0.0, a_data.y, 1.0);
    vec2 lot = on_lot(root.xz);
    float lawn = mown(lot), clump = value_noise(root.xz * 0.7);
    float size = fall(0.55, 1.0, distance(root, eye) / v_first.x);
    // Nothing grows through the pavement, and little between the stepping stones.
    size *= step(lot.y, lot_reach + 0.42) * (abs(lot.x) < 0.75 && lot.y > 5.5 ? 0.3 : 1.0);
    return Tuft(root, lot, lawn, mix(0.2 + 0.36 * clump, 0.075 + 0.07 * clump, lawn) * (0.6 + 0.7 * a_data.z), size);
}

// From the root to this corner of a blade, which is never much thinner than a pixel, or it would sparkle.
vec3 blade_corner(Tuft it) {
    float width = max(mix(1.3, 0.8, it.lawn), 25.0 * pixel_size(it.root));
    return mat3(transform) * a_position * (a_position.y > 0.5 ? vec3(5.0, 1.0, 5.0) * it.height : vec3(width));
}

vec3 blade_colour(Tuft it) {
    return grass_colour(it.root.xz, 0.0) * mix(vec3(0.82), vec3(1.4, 1.25, 1.1) + 0.25 * a_data.z, a_position.y);
}

// Puts the vertex `offset` from the root, in the wind, and lights it.
void sprout(Tuft it, vec3 offset, vec3 colour) {
    v_position = it.root + (offset + wind(it.root) * 0.4 * it.height * a_position.y) * it.size;
    v_normal = normalize(vec3(0.0, 1.0, 0.0) + (v_surface == LEAF ? 0.2 : 0.0) * v_normal);
    v_colour.rgb = seen(turf(colour, 0.45));
}

#endif
