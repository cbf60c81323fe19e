// The road in the rain. It shines all over, and water stands in its gutters and hollows.
// Uses: lots suburb_paving suburb_puddles
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5;
    bool is_paved = v_surface == STONE;
    float gutter = is_paved ? -0.06 : 0.25 * smoothstep(-1.3, 0.0, abs(place.y - road) - half_road);
    float flood = 0.75 * value_noise(place * vec2(0.2, 0.45)) + 0.25 * value_noise(place * 1.3) + gutter - 0.6;
    float shore = 0.012 + 0.1 * (blur.x + blur.y), is_level = step(0.9, v_normal.y);
    Surface it = lit_surface(paving(place, blur) * mix(0.6, 0.4, smoothstep(-0.12, 0.0, flood)), normalize(v_normal), 0.8);
    return under_water(it, blur, smoothstep(-shore, shore, flood) * is_level, (is_paved ? 0.5 : 0.8 + 0.5 * min(flood, 0.0)) * is_level, 6);
}

#endif
