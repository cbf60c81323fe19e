// Shafts of light in drifting haze, on a drum round the stage. v_local.y runs from 0 at the floor
// to 1.
uniform vec3 shaft_colour;
uniform vec3 deep_colour;

#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 around = normalize(v_local.xz);
    float height = v_local.y;
    // The shafts lean together, as if they fell through a surface far above.
    vec2 fanned = normalize(around + vec2(around.x * 0.9 * height, 0.0));
    float shafts = value_noise(vec3(fanned * 9.0, time * 0.11)) * (0.55 + 0.45 * value_noise(vec3(fanned * 31.0, time * 0.2)));
    float drift = fractal(vec3(around * 3.2, height * 3.0 - time * 0.03));
    float behind = 0.25 + 0.75 * pow(saturate(0.5 - 0.5 * around.y), 6.0);
    vec3 tint = mix(deep_colour, shaft_colour, saturate(1.6 * shafts - 0.45));
    float light = 0.2 * square(1.0 - height) * (3.0 * shafts * shafts * shafts + 0.06) * (0.3 + drift);
    // At the horizon it leaves the picture to the fog, which hides where the floor ends.
    Surface it = glowing_surface(tint * light * behind * smoothstep(0.0, 0.16, height), 0.0);
    it.fog.a = 0.0;
    return it;
}

#endif
