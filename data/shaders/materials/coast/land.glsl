// Headlands and the far shore: banded cliffs, and turf with gorse wherever it is not steep.
// Uses: lots coast_water
#ifdef VERTEX

void shape() { v_image = vec2(0.0); }

#else

bool is_cut() { return false; }

Surface surface() {
    vec3 normal = normalize(v_normal);
    float ledges = value_noise(v_position * vec3(0.16, 0.9, 0.16) + vec3(0.0, 0.08 * v_position.x, 0.0));
    ledges = mix(0.5, smoothstep(0.3, 0.7, ledges), fall(0.4, 1.2, pixel_size(v_position)));
    float broad = value_noise(v_position.xz * 0.021), fine = value_noise(v_position * vec3(0.13, 0.3, 0.13));
    vec3 turf = mix(vec3(0.05, 0.14, 0.055), vec3(0.24, 0.3, 0.07), smoothstep(0.25, 0.7, 0.7 * broad + 0.3 * fine));
    vec3 rock = vec3(0.33, 0.26, 0.19) * (0.35 + 0.7 * fine + 0.55 * ledges);
    float grown = smoothstep(0.5, 0.6, normal.y + 0.6 * (fine - 0.5) + 0.15 * ledges) * smoothstep(1.0, 3.0, v_position.y + 4.0 * (broad - 0.5));
    Surface it = lit_surface(mix(rock * (0.4 + 0.6 * smoothstep(-1.4, -0.4, v_position.y)), turf, grown), normal, 0.0);
    // Distance turns a ridge blue before it fades into the sky, even at sunset.
    float far = it.fog.a * (1.0 - mood.y);
    it.albedo *= 1.0 - 0.9 * sqrt(far);
    it.emission = 0.5 * far * (zenith + fill);
    it.fog.rgb = mix(it.fog.rgb, 0.5 * (zenith + fill + horizon * 0.6), 1.8 * far * (1.0 - far));
    return in_sea_mist(it);
}

#endif
