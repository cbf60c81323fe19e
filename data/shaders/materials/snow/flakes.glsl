// Falling snow. It wraps round in two boxes that keep ahead of the camera, so it belongs to the world.
// Uses: lots snow_winter

VARYING vec2 v_corner;

#ifdef VERTEX

void shape() {
    float own = fract(a_data.w * 61.0), span = a_data.w < 0.35 ? 13.0 : 36.0;
    vec3 middle = eye + eye_forward * 0.45 * span;
    vec3 fallen = vec3(0.35 + 1.3 * snowfall(), -0.8 - 0.6 * own, 0.3) * time;
    fallen.xz += 0.3 * sin(time * vec2(1.1, 0.8) + 60.0 * a_data.yx);
    vec3 within = fract(a_data.xyz + (fallen - middle) / span) - 0.5, centre = middle + within * span;
    float size = (0.011 + 0.0011 * span) * (0.6 + 0.6 * own) * (0.8 + 0.5 * snowfall());
    // What is smaller than a pixel grows and fades instead, so that it does not sparkle.
    float radius = max(size, 1.2 * pixel_size(centre));
    float shown = fall(0.38, 0.5, brightest(abs(within))) * smoothstep(0.8, 2.5, dot(centre - eye, eye_forward)) * power(size / radius, 1.5);
    v_colour = vec4(mix(vec3(1.0, 0.95, 0.95), vec3(0.72, 0.84, 1.0), darkness()), 0.85 * shown);
    v_corner = a_position.xy;
    v_position = centre + (eye_right * a_position.x + eye_up * a_position.y) * radius * step(0.02, shown);
}

#else

bool is_cut() { return dot(v_corner, v_corner) > 1.0; }

Surface surface() {
    float opacity = v_colour.a * fall(0.1, 1.0, dot(v_corner, v_corner));
    Surface it = glowing_surface(v_colour.rgb * opacity, opacity);
    it.fog = vec4(0.0);
    return it;
}

#endif
