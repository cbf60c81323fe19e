// Lawns in autumn.
// Uses: lots suburb_seasons suburb_litter
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5;
    vec3 grass = in_season(grass_colour(place, blur.x), mown(on_lot(place))) * nap(place, blur);
    return turf(littered(grass, place, blur, leaves_on_grass(place)), 0.2);
}

#endif
