// A string of bulbs (LAMP) and pennants.
// Uses: lots
#ifdef VERTEX

void shape() {
    const float BULB = 0.1;
    if (v_surface == LAMP) {
        // A bulb that is smaller than a pixel grows and dims instead, so that it does not sparkle.
        float radius = max(BULB, 1.2 * pixel_size(v_position));
        v_position += v_normal * (radius - BULB);
        v_colour.rgb *= 0.55 + 5.5 * lamps_lit * square(BULB / radius);
    } else {
        v_colour.rgb *= fill + 0.2 * sunlight;
    }
    if (v_surface == FABRIC) v_position += 0.12 * wind(v_position);
    // Over the road, it keeps out of the clearing in which the cameras of the build stand.
    if (in_street == 0.0 && transform[3].z > 0.0 && length(transform[3].xz) < 38.0) v_position = vec3(0.0);
}

#else

// No camera knows that it is there, so it parts for them.
bool is_cut() { return distance(v_position, eye) < 5.0; }

Surface surface() { return glowing_surface(v_colour.rgb, 1.0); }

#endif
