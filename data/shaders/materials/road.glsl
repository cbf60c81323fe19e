// The road and its pavements in summer.
// Uses: lots suburb_paving
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = v_position.xz;
    return lit_surface(paving(place, fwidth(place) + 1e-5), normalize(v_normal), v_surface == STONE ? 0.1 : 0.45);
}

#endif
