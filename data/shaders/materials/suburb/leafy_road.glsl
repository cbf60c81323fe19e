// The road in autumn. Leaves gather in the gutters and under the fences.
// Uses: lots suburb_seasons suburb_paving suburb_litter
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5;
    float from_kerb = abs(place.y - road) - half_road, drift = value_noise(place * vec2(0.25, 0.6));
    float sheltered = from_kerb < 0.05 ? fall(0.1, 2.0, -from_kerb) : 0.8 * smoothstep(0.6, 2.4, from_kerb);
    float thickness = saturate(0.05 + 0.4 * drift * drift + sheltered * (0.2 + 0.9 * drift));
    return lit_surface(littered(paving(place, blur), place, blur, thickness), normalize(v_normal), 0.2);
}

#endif
