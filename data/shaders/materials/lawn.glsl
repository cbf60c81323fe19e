// Lawns, and the rough grass between them, in summer.
// Uses: lots suburb_seasons
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5;
    return turf(grass_colour(place, blur.x) * nap(place, blur), 0.2);
}

#endif
