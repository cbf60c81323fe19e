// Over the clouds: the dark of the storm, its curtains of rain, sunbeams and a rainbow.
// Uses: lots suburb_seasons
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// Red at 1 and violet at -1.
vec3 spectrum(float across) {
    vec3 bands = max(1.0 - abs(across - vec3(0.42, 0.02, -0.42)) / vec3(0.62, 0.56, 0.55), 0.0);
    bands.r += 0.3 * saturate(1.0 - abs(across + 0.72) / 0.3);
    return bands * bands * (3.0 - 2.0 * bands);
}

// It is smaller than a real one, and stands round towards the back of the lot, where the cameras look.
vec3 bow(vec3 ray) {
    vec3 centre = normalize(vec3(-0.42 * sun.x, -0.22, -1.0));
    float across = (distance(ray, centre) - 0.52) / 0.028;
    return spectrum(across) + 0.12 * spectrum((5.5 - across) * 0.7) + 0.16 * smoothstep(-9.0, 0.0, across) * fall(-1.2, 0.0, across);
}

Surface surface() {
    vec3 ray = normalize(v_position - eye);
    float sunward = dot(ray, sun), lee = fall(0.2, 0.92, sunward);
    vec2 compass = normalize(ray.xz + 1e-5) + ray.y * vec2(0.22, 0.08);
    float shower = smoothstep(0.25, 0.8, value_noise(compass * 3.5 + 0.01 * time) + 0.25 * (value_noise(compass * 26.0) - 0.5));
    float dark = lee * (0.3 + 0.35 * shower) * smoothstep(0.0, 0.16, ray.y) + 0.25 * smoothstep(0.2, 0.6, ray.y) * lee;
    float beam = smoothstep(0.4, 0.9, value_noise(normalize(ray - sun * sunward + 1e-5) * 7.0 + 0.02 * time));
    vec3 light = sunlight * 0.07 * beam * smoothstep(0.3, 0.9, sunward) * fall(0.96, 1.0, sunward) * fall(0.0, 0.25, ray.y - sun.y);
    Surface it = lit_at_corners(zenith * 0.9 * dark + light + bow(ray) * rainbow() * (0.22 + 0.14 * shower));
    it.opacity = dark;
    return it;
}

#endif
