// Blades of grass (LEAF) and flowers (FABRIC) in summer.
// Uses: lots suburb_blades
#ifdef VERTEX

void shape() {
    Tuft it = tuft();
    vec3 offset = blade_corner(it), colour = blade_colour(it);
    if (v_surface == FABRIC) {
        it.size *= step(mix(0.35, 0.62, it.lawn), value_noise(it.root.xz * 0.23 + 31.0));
        // The dog has dug up those in its yard. The others nestle in the grass, and half face the lens.
        it.size *= step(2.4, distance(vec2(abs(it.lot.x), it.lot.y), vec2(7.5, 9.2)));
        vec3 tilt = normalize(eye_up + 1.1 * vec3(eye_forward.x, 0.0, eye_forward.z));
        offset = (eye_right * a_normal.x - tilt * a_normal.z) * 0.07 * mix(1.3, 0.75, it.lawn) + vec3(0.0, 0.8 * it.height, 0.0);
        colour = v_colour.rgb;
        v_data.xy = a_normal.xz * 1.42;
    }
    sprout(it, offset, colour);
}

#else

// A flower is a square with six petals cut out of it, while it is large enough to show them.
bool is_cut() {
    if (v_surface != FABRIC || pixel_size(v_position) > 0.016) return false;
    float radius = length(v_data.xy), sine = v_data.y / (radius + 1e-6);
    // The sine of three times the angle, with no arctangent for every blade's pixels to pay for.
    return radius > 0.5 + 0.5 * sqrt(abs(sine * (3.0 - 4.0 * sine * sine)));
}

Surface surface() {
    float is_heart = float(v_surface == FABRIC) * fall(0.26, 0.34, length(v_data.xy));
    return lit_at_corners(mix(v_colour.rgb, v_colour.r * vec3(1.0, 0.55, 0.04), is_heart));
}

#endif
