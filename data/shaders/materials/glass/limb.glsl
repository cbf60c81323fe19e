// A spring body in glass: a twisted cane, with a leaded wing or a shade. A spike is a flame in it.
// Uses: glass_jewels glass_nave refraction glass_blown knots
#ifdef VERTEX

void shape() { bend_between_knots(); }

#else

bool is_cut() { return COVER < 0.2 || form() == TUBE && v_local.x > FRONT; }

// A wing or a shade is cut into pieces.
vec3 leaded(vec2 place) {
    float blur = 0.7 * length(fwidth(place));
    Piece piece = piece_at(place + 31.0 * LENGTH);
    vec3 colour = piece.luck.w > 0.82 ? jewel(piece.luck.z) : v_colour.rgb;
    float hem = form() == VEIL ? 1.0 - abs(2.0 * v_local.y - 1.0) : 4.0 * (1.0 - BREADTH);
    return sun_through(colour, place, piece.luck, blur) * past_lead(min(piece.from_edge, 0.7 * hem), 0.04, blur);
}

Surface surface() {
    vec3 normal = facing_normal(), light;
    float core = square(dot(normal, normalize(v_position - eye))), wake = spike(SPIKE_AGE, 0.3);
    if (form() == TUBE) {
        float thinness = fall(1.0, 4.0, v_local.z / pixel_size(v_position));
        // White threads wind through it, as in a Venetian cane.
        float winding = v_local.y * 3.0 + v_local.x * 12.0 / LENGTH, thread = 1.0 - past_lead(abs(fract(winding) - 0.5), 0.05, fwidth(winding));
        light = blown_glass(min(v_colour.rgb, 1.0), normal, 25.0 * v_local.z, thinness) + v_colour.rgb * (0.04 + 0.3 * thinness + 0.12 * core);
        light += (v_colour.rgb + 0.15 * brightest(v_colour.rgb)) * 0.5 * thread * (1.0 - thinness);
        // It is drawn out while it is hot.
        float growing = fall(0.0, 0.25, (FRONT - v_local.x) / LENGTH);
        light += incandescent(max(growing, 0.8 * spike(SPIKE_AGE, 0.12)) * (0.45 + 0.45 * core)) * min(1.5 * brightest(v_colour.rgb), 1.0);
    } else {
        light = leaded(form() == VEIL ? vec2(v_local.x * 8.0, v_local.y * 2.2) : vec2(cos(TAU * v_local.y), sin(TAU * v_local.y)) * 3.5 * BREADTH) * (1.7 + 1.5 * wake);
    }
    Surface it = lamplit_surface(light * (1.0 + 0.6 * FLINCH), vec3(0.01), normal, 1.0);
    it.fog.a *= 0.5;
    return it;
}

#endif
