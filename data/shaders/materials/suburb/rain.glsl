// Streaks of rain, in three nested boxes that keep ahead of the camera. The larger the box, the longer its streaks.
// Uses: lots suburb_seasons
#ifdef VERTEX

void shape() {
    const vec3 WAY = vec3(0.22, -0.97, 0.08);
    vec4 luck = a_data;
    float span = luck.w < 0.2 ? 8.0 : luck.w < 0.55 ? 18.0 : 40.0, own = fract(luck.w * 97.0);
    vec3 middle = eye + eye_forward * 0.6 * span;
    vec3 within = fract(luck.xyz + (WAY * time * (10.0 + 4.0 * own) - middle) / span) - 0.5;
    vec3 centre = middle + within * span;
    // A streak is never thinner than a pixel. It widens and dims instead.
    float thickness = 0.00055 * span, width = max(thickness, 0.9 * pixel_size(centre));
    float shown = fall(0.4, 0.5, brightest(abs(within))) * smoothstep(0.15, 0.3, distance(centre, eye) / span);
    shown *= step(-0.5, centre.y) * step(fract(luck.x * 89.0), 1.0 - 0.4 * rainbow());
    vec3 ray = normalize(centre - eye), across = normalize(cross(WAY, ray));
    v_position = centre + (across * a_position.x * width - WAY * a_position.y * (0.1 + 0.013 * span)) * step(0.01, shown);
    // Drops throw the sun's light onwards, and catch the lamps'.
    vec3 light = horizon * 0.7 + 0.22 + sunlight * 0.25 * square(saturate(dot(ray, sun)));
    if (!LEAN) light += lit(lamplit_surface(vec3(0.0), vec3(0.8), vec3(0.0, 1.0, 0.0), 0.0), centre);
    v_colour = vec4(light, shown * (0.25 + 0.4 * own) * power(thickness / width, 0.7));
}

#else

bool is_cut() { return false; }

Surface surface() {
    float cover = v_colour.a * saturate(1.0 - dot(v_local.xy, v_local.xy));
    Surface it = lit_at_corners(v_colour.rgb * cover);
    it.opacity = 0.7 * cover;
    return it;
}

#endif
