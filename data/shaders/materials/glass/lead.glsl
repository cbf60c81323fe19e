// The maze's walls as lead, which runs white-hot and cools to pewter. `picture` is `City::cells`.
// Uses: glass_jewels glass_nave
// Of the flock's flight, and how long that takes.
uniform float moment;
uniform float flight_seconds;

// Along the grid's x and z.
VARYING vec3 v_own_normal;

#ifdef VERTEX

void shape() { v_own_normal = a_normal; }

#else

bool is_drawn() { return v_data.y == 0.0; }

// A ribbon knows when it is laid. A plan's line asks the cell that lies just behind this face.
float birth() {
    if (!is_drawn()) return v_data.x;
    vec4 cell = texelFetch(picture, clamp(ivec2(v_local.xz - 0.5 * v_own_normal.xz), 0, 999), 0);
    return dot(cell.rg, vec2(65280.0, 255.0)) / 65535.0;
}

bool is_cut() { return birth() > moment; }

Surface surface() {
    float age = max(moment - birth(), 0.0) * flight_seconds, is_top = step(0.5, v_own_normal.y);
    // Its top is flat, and is shaded as a bead.
    vec2 slope = vec2(dFdx(v_data.z), dFdy(v_data.z));
    vec3 across = dFdx(v_position) * slope.x + dFdy(v_position) * slope.y;
    across *= inversesqrt(dot(across, across) + 1e-20);
    vec3 cells = v_local * vec3(1.0, 5.0, 1.0);
    float lumps = value_noise(cells * 0.45), skin = value_noise(cells * 1.3 + 2.0 * lumps);
    vec3 normal = normalize(facing_normal() + across * v_data.z * 1.3 * is_top + 0.3 * vec3(lumps - 0.5, skin - 0.5, 0.0));

    // A skin forms on it first, and its edges cool before its core.
    float core = mix(0.6, 1.0 - 0.5 * v_data.z * v_data.z, is_top);
    float heat = 0.4 * exp(-age * 6.0) + 0.62 * exp(-age * (0.5 - 0.42 * core * (0.4 + 0.6 * skin)));
    // A word that was drawn stays warm, so that it reads.
    heat = max(heat, is_drawn() && moment < 1.9 ? 0.75 : 0.0);
    Surface it = in_the_nave(vec3(0.035, 0.035, 0.04), normal, 0.8);
    it.emission += incandescent(heat * mix(0.75, 1.0, core) * (0.88 + 0.2 * skin)) + 0.12 * windows_towards(reflect(normalize(v_position - eye), normal));
    return it;
}

#endif
