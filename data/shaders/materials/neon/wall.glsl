// Walls of dark glass with glowing rims, revealed as the flock lays them; see src/site/ribbons.rs.
// `picture` is `City::cells`.
// Of the flock's flight.
uniform float moment;
uniform vec3 hot_colour;
uniform vec3 warm_colour;
uniform vec3 cold_colour;

#ifdef VERTEX

void shape() {}

#else

bool is_drawn() { return v_data.y == 0.0; }

// A ribbon knows when it is laid. A plan's line asks the cell that lies just behind this face.
float birth() {
    if (!is_drawn()) return v_data.x;
    vec4 cell = texelFetch(picture, clamp(ivec2(v_local.xz - 0.5 * v_normal.xz), 0, 999), 0);
    return dot(cell.rg, vec2(65280.0, 255.0)) / 65535.0;
}

bool is_cut() { return birth() > moment; }

Surface surface() {
    float born = birth(), since = max(moment - born, 0.0), drawn = float(is_drawn());
    float height = saturate(v_local.y), top = step(0.5, v_normal.y), blur = pixel_size(v_position);
    float hot = exp(-since * 60.0), warm = exp(-since * 8.0);

    // Slow swells of light wander over the cold maze.
    float swell = smoothstep(0.35, 0.85, value_noise(v_position.xz * 0.09 + vec2(0.25, 0.1) * time));
    vec3 ember = mix(mix(v_colour.rgb, warm_colour, 0.6 * max(warm, swell)), hot_colour, drawn);
    float strength = v_colour.a * (0.8 + 0.9 * swell + 0.25 * warm + 1.6 * drawn);

    // From afar, or on a plan's line, the two rims of the top melt into one.
    float rims = mix(0.16 + 1.5 * smoothstep(0.62 - 10.0 * blur, 0.8, abs(v_data.z)), 0.85, max(drawn, smoothstep(0.01, 0.05, blur)));
    float upper = mix(0.22 * pow(height, 3.0) + 1.2 * smoothstep(0.9, 0.95, height) + 0.3 * fall(0.0, 0.07, height), rims, top);
    vec3 view = normalize(eye - v_position), normal = facing_normal();
    vec3 colour = cold_colour * (0.02 + 0.1 * height) + ember * strength * upper;
    colour += sky_colour(reflect(-view, normal)) * (0.1 + 0.7 * power(1.0 - abs(dot(view, normal)), 3.0));
    // Courses of light run through the glass.
    float course = fall(0.0, 0.006 + blur, abs(fract(height * 5.0) - 0.5) * 0.15) * 0.006 / (0.006 + blur);
    colour += ember * v_colour.a * course * (1.0 - top) * 0.3;

    // Heat leaves from the foot first, and passes through the wall's own colour as it goes.
    float heat = power(hot, 1.6 - 0.9 * height);
    colour += mix(v_colour.rgb * 0.7, hot_colour, smoothstep(0.1, 0.6, heat)) * heat * (0.15 + 0.35 * height + 1.5 * upper + course);
    // Echoes of the flock run along the finished walls, the way that they were laid.
    float echo = pow(fract(born * 4.0 - time * 0.2), 22.0);
    colour = mix(colour, hot_colour * 4.0 * v_colour.a * upper, echo * smoothstep(0.1, 0.3, since));
    return lamplit_surface(colour, mix(cold_colour, vec3(0.3), 0.5) * 0.4, normal, 0.7);
}

#endif
