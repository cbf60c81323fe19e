// The skin of a spring body, as light or as glazed flesh.
// Uses: knots
// The colour of spikes.
uniform vec3 accent;
uniform vec3 pale;

#ifdef VERTEX

void shape() { bend_between_knots(); }

#else

bool is_cut() { return false; }

// Thin bright lines at the whole numbers, which melt into an even glow when they get too close.
float lines(float place, float width) {
    float blur = fwidth(place), gap = abs(fract(place + 0.5) - 0.5);
    return mix(fall(0.0, width + blur, gap) * width / (width + blur), width, saturate(2.0 * blur));
}

// Rows of light organs, `spacing` metres apart.
float beads(float rows, float spacing) {
    vec2 place = vec2(v_local.x / spacing, v_local.y * rows + 0.25);
    float blur = max(fwidth(place.x), 0.3 * fwidth(place.y));
    vec2 offset = (fract(place) - 0.5) * vec2(1.0, max(TAU * v_local.z / (rows * spacing), 0.5));
    return fall(0.04, 0.13 + blur, length(offset)) * fall(0.1, 0.6, blur);
}

vec4 tube_light(float facing) {
    float rim = pow(1.0 - facing, 1.6), nerve = exp(-22.0 * (1.0 - facing * facing));
    float head = spike(SPIKE_AGE, 0.06), wake = spike(SPIKE_AGE, 0.3);
    float fibres = lines(v_local.y * 5.0 + v_local.x * 7.0, 0.1);
    float thin = fall(1.0, 4.0, v_local.z / pixel_size(v_position));
    vec3 light = v_colour.rgb * mix(0.14 + 1.9 * rim + 0.35 * fibres + 0.4 * nerve, 1.05, thin);
    light *= 1.0 + 0.7 * wake + 0.8 * FLINCH;
    light += pale * (0.3 * rim * rim * rim + beads(2.0, 0.05) * (1.0 - thin) * (0.08 + 1.6 * wake));
    light += accent * (head * (2.2 + 5.0 * nerve) + wake * nerve * 0.9);
    // The growing tip is hot.
    light += accent * 1.6 * fall(0.0, 0.2, (FRONT - v_local.x) / LENGTH);
    return vec4(light, 0.3 + 0.3 * rim);
}

vec4 veil_light(float facing) {
    float across = abs(2.0 * v_local.y - 1.0), blur = fwidth(across), wake = spike(SPIKE_AGE, 0.3);
    float hem = smoothstep(0.86 - 1.5 * blur, 0.96, across) * 0.12 / (0.12 + blur);
    float pleats = lines(v_local.x * 46.0 - across * 2.0, 0.16);
    vec3 light = v_colour.rgb * (0.1 + 0.4 * square(1.0 - facing) + 0.3 * pleats * across + 0.85 * hem);
    light += accent * wake * (0.12 + 0.8 * hem) + pale * 0.12 * hem;
    return vec4(light * (1.0 + 0.8 * FLINCH), 0.1);
}

vec4 bell_light(float facing) {
    float rim = square(1.0 - facing), wake = spike(SPIKE_AGE, 0.28);
    float canals = lines(v_local.y * 24.0, 0.09) * smoothstep(0.15, 0.7, BREADTH);
    float hem = smoothstep(0.93, 0.99, BREADTH);
    float petals = exp(-square((BREADTH - 0.24 - 0.09 * cos(TAU * 4.0 * v_local.y)) * 16.0));
    vec3 light = v_colour.rgb * (0.07 + 1.1 * rim + 0.45 * canals + 0.9 * hem) + brightest(v_colour.rgb) * pale * 0.3 * rim * rim;
    light += accent * (petals * (0.25 + wake) + wake * (0.08 + 1.1 * canals + 1.5 * hem));
    // A skirt, which never grows, is dense enough to dress the legs behind it.
    float is_cloth = step(8.0, FRONT) * float(gl_FrontFacing);
    light += is_cloth * v_colour.rgb * (0.5 + 0.3 * sin(TAU * 24.0 * v_local.y));
    return vec4(light, (0.14 + 0.45 * is_cloth) * saturate(4.0 * brightest(v_colour.rgb)));
}

// Glazed like porcelain, and lit from within.
Surface flesh(float facing) {
    float rim = pow(1.0 - facing, 2.5), night = 1.0 - daylight;
    float head = spike(SPIKE_AGE, 0.14) * smoothstep(0.0, 0.1, SPIKE_AGE), wake = spike(SPIKE_AGE, 0.5);
    float flutes = lines(v_local.y * 6.0 + SHARE * 5.0, 0.07), organs = beads(3.0, 0.03 * LENGTH);
    // It warms into the accent towards the fingers, so that they show against any block.
    float hot = smoothstep(0.72, 1.0, SHARE);
    vec3 own = mix(v_colour.rgb, accent, hot);
    vec3 albedo = mix(own, pale, 0.25 * rim + 0.2 * flutes) * mix(0.85, 0.4, night);
    vec3 colour = own * (0.05 + 0.06 * hot + (0.7 + 1.4 * night) * rim + (0.1 + 0.5 * night) * flutes);
    float lamps = organs * (1.0 - 0.6 * hot);
    colour = mix(colour, mix(accent, pale, hot) * (0.9 + 2.0 * wake), lamps);
    Surface it = lit_surface(albedo * (1.0 - lamps), facing_normal(), 0.8);
    it.through = 0.3;
    it.emission = colour + accent * (head * (0.5 + 2.0 * rim) + 1.2 * wake * flutes);
    return it;
}

Surface surface() {
    float facing = min(abs(dot(facing_normal(), normalize(eye - v_position))), 1.0);
    if (form() == FLESH) return flesh(facing);
    vec4 skin = form() == TUBE ? tube_light(facing) : form() == VEIL ? veil_light(facing) : bell_light(facing);
    // What brushes the lens fades, and does not fill the picture.
    skin *= saturate(COVER) * smoothstep(0.25, 0.9, distance(eye, v_position));
    Surface it = glowing_surface(skin.rgb, skin.a);
    it.fog.a *= 0.5;
    return it;
}

#endif
