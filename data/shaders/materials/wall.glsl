// Walls, revealed cell by cell as the flock lays them. `picture` is `City::cells`. settings[0].x is
// the moment of the flight; then come the colours of a hot, a warm and a cold wall.
#ifdef VERTEX

void shape() {}

#else

// The wall cell that this face belongs to, which lies just behind it.
vec4 own_cell() {
    vec2 inward = -v_normal.xz * (quality == 0 ? 1.2 : 0.5);
    return texelFetch(picture, clamp(ivec2(v_local.xz + inward), 0, 999), 0);
}

float age(vec4 cell) { return settings[0].x - dot(cell.rg, vec2(65280.0, 255.0)) / 65535.0; }

bool is_cut() {
    vec4 cell = own_cell();
    bool is_wall = cell.a > 0.25 || (v_normal.y < 0.5 && settings[0].x > 1.0);
    return !is_wall || (age(cell) < 0.0 && settings[0].x < 1.1);
}

vec4 shade() {
    vec4 cell = own_cell();
    float since = max(age(cell), 0.0), height = saturate(v_local.y), top = step(0.5, v_normal.y);
    float hot = exp(-since * 60.0), warm = exp(-since * 8.0);
    float drawn = step(0.75, cell.a);

    // Slow swells of light wander over the cold maze.
    float swell = smoothstep(0.35, 0.85, value_noise(v_position.xz * 0.09 + vec2(0.25, 0.1) * time));
    vec3 ember = mix(mix(v_colour.rgb, settings[2].rgb, 0.6 * max(warm, swell)), settings[1].rgb, drawn);
    float strength = v_colour.a * (0.7 + 0.9 * swell + 0.25 * warm + 1.6 * drawn);

    // Sides are lit from within rather than by the sun, which would pick out every stair step.
    float upper = mix(0.3 * pow(height, 4.0) + 0.9 * smoothstep(0.9, 0.97, height), 1.0, top);
    vec3 colour = settings[3].rgb * (0.02 + 0.12 * height) + ember * strength * upper;
    // Heat leaves from the foot first, and passes through the wall's own colour as it goes.
    float heat = pow(hot, 1.6 - 0.9 * height);
    colour += mix(v_colour.rgb * 0.7, settings[1].rgb, smoothstep(0.1, 0.6, heat)) * heat * (0.45 + 0.6 * height + 1.7 * upper);
    // Echoes of the flock run along the finished walls, the way that they were laid.
    float echo = pow(fract((settings[0].x - since) * 4.0 - time * 0.2), 22.0);
    colour = mix(colour, settings[1].rgb * 4.0 * v_colour.a * upper, echo * smoothstep(0.1, 0.3, since));
    return vec4(fogged(colour, v_position), 1.0);
}

#endif
