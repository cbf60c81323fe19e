// The fluid that the neurons float in, on a ball round the eye.
// Uses: fluid
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// It has clouds in it, shafts that fan out from the lamp, and the ghosts of neurons too far off to draw.
Surface surface() {
    vec3 ray = normalize(v_position - eye), flow = 0.2 * sin(time * vec3(0.05, 0.07, 0.03) + 2.0);
    float clouds = value_noise(ray * 3.2 + flow + 11.0);
    vec3 around = normalize(vec3(ray.x + 0.35 * ray.y * lamp_side, 1e-3, ray.z));
    float shafts = (value_noise(around * 11.0 + 4.0 * flow) - 0.4) * smoothstep(-0.5, 0.4, ray.y) * fall(0.7, 0.95, ray.y);
    float ghosts = square(square(square(1.0 - abs(2.0 * value_noise(ray * 15.0 + 3.0 * clouds) - 1.0))));
    vec3 colour = murk(ray, 0.25 + 0.5 * clouds + 0.6 * shafts);
    Surface it = glowing_surface(colour * (0.95 + 0.15 * ghosts), 1.0);
    it.fog.a = 0.0;
    return it;
}

#endif
