// A highway with no kerbs, which the sand is taking back.
// Uses: lots desert_air desert_sand
#ifdef VERTEX

void shape() {
    v_position.y = 0.0;
    v_normal = vec3(0.0, 1.0, 0.0);
}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5, slope = vec2(0.0);
    float wide = max(blur.x, blur.y), across = abs(place.y - road);
    float wear = mix(fractal(place * vec2(0.12, 0.6)), 0.5, smoothstep(2.0, 8.0, blur.x));
    float grit = (value_noise(place * 24.0) - 0.5) * fall(0.02, 0.1, wide);
    vec3 asphalt = vec3(0.048, 0.048, 0.06) * (0.7 + 0.55 * wear + 0.16 * square(sin(across * 1.9 - 0.5)) + 0.4 * grit);
    float seam = mod(place.x + 1.3 * value_noise(place * vec2(0.15, 0.9)) + 2.0 * wear, 6.5) - 3.25;
    asphalt *= 1.0 - 0.55 * stripe(seam, 0.04, blur.x);

    float dash = mix(0.5, stripe(mod(place.x, 6.5) - 3.25, 1.7, blur.x), fall(1.0, 3.0, blur.x));
    float paint = 0.55 + 0.6 * wear + 0.5 * grit;
    asphalt = mix(asphalt, vec3(0.85, 0.52, 0.05), saturate(paint) * dash * stripe(across, 0.12, blur.y));
    asphalt = mix(asphalt, vec3(0.7, 0.66, 0.58), saturate(paint - 0.15) * stripe(across - half_road + 0.5, 0.08, blur.y));

    float drift = mix(drift_at(place), 0.47, smoothstep(4.0, 20.0, wide));
    vec3 sand = sand_at(place, drift, blur, slope) * (1.0 + 0.2 * grit);
    float creep = across - half_road + 6.0 * max(drift - 0.52, 0.0) + 1.4 * (wear - 0.6) + 0.3 * grit;
    float buried = smoothstep(-0.35, 0.2 + blur.y, creep);
    float ruts = stripe(abs(across - half_road - 1.3 + 0.5 * drift) - 0.55, 0.11, blur.y + 0.1);
    return desert_floor(mix(asphalt, sand * (1.0 - 0.16 * ruts), buried), slope * buried * (1.0 - ruts), wide);
}

#endif
