// Living membrane, in the murk.
// Uses: fluid neuron

// Where all is murk.
uniform float murk_distance;
uniform vec3 signal;

#ifdef VERTEX

void shape() { grow_neuron(); }

#else

bool is_cut() { return v_kept < 0.02; }

// Round specks, one in each cube of space, each of its own size.
float specks(vec3 place) {
    vec4 chance = random_at(floor(place.xy) + floor(place.z) * vec2(37.0, 71.0));
    return square(fall(0.0, 0.16 + 0.2 * chance.a, distance(fract(place), 0.35 + 0.3 * chance.xyz)));
}

// Bright threads where two noises agree. One noise alone would show its lattice.
float threads(vec3 place) {
    const mat3 SKEW = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    return power(1.0 - abs(value_noise(place) - value_noise(SKEW * place + 17.0)), 22.0);
}

// What shows through a soma's skin: a nucleus, and strands and grains at several depths.
float cytoplasm(vec3 ray, vec3 normal) {
    vec3 inward = normalize(ray - 0.08 * normal), from = v_position - v_soma;
    float miss = length(cross(from, inward)), grains = 0.0, strands = 0.0;
    for (int depth = 1; depth <= (LEAN ? 2 : 3); depth++) {
        vec3 place = (from + inward * 0.1 * float(depth)) * (1.25 - 0.15 * float(depth)) + v_soma;
        place += 0.02 * sin(time * 0.5 + 5.0 * place.yzx);
        grains += specks(place * 13.0);
        strands += threads(place * 6.0);
    }
    float nucleus = fall(0.185, 0.21, miss), envelope = exp(-square((miss - 0.195) / 0.02));
    float core = exp(-miss * miss * 170.0), halo = exp(-miss * miss * 8.0);
    return halo * (0.2 + 0.3 * strands) + sqrt(halo) * (1.6 * grains + 0.08 * strands) + 0.22 * nucleus + 0.35 * envelope + 2.2 * core;
}

Surface surface() {
    vec3 ray = normalize(v_position - eye);
    vec3 beyond = murk(ray, 0.5);

    // Hue drifts through the forest and not from neuron to neuron, so that no joint shows a seam.
    float region = smoothstep(0.25, 0.75, value_noise(v_position * 0.13));
    vec3 tint = levelled(mix(bright_murk, deep_murk, 0.75 * region), 0.4);
    vec3 sheen = levelled(mix(v_colour.rgb, bright_murk, 0.6 * region), 0.62);

    float outward = v_data.x, age = v_colour.a, away = distance(v_position, eye);
    float detail = fall(4.0, 14.0, away), body = fall(0.55, 1.3, outward);
    float mottle = value_noise(v_local * 7.0), pores = value_noise(v_local * 42.0);
    vec3 smooth_normal = facing_normal(), bumps = vec3(mottle, pores, value_noise(v_local * 21.0)) - 0.5;
    vec3 normal = normalize(smooth_normal + 0.2 * detail * bumps);
    float edge = 1.0 - saturate(dot(normal, -ray)), lit = saturate(0.55 + 0.6 * dot(normal, lamp_behind() + 0.5 * eye_up));

    // A membrane is clear where it faces the eye and dense where it turns away. A hair is all edge.
    float hair = fall(1.0, 5.0, v_data.y * v_kept / pixel_size(v_position));
    float rim = mix(pow(edge, 2.2 + 1.3 * body), 0.2, hair), veil = mix(pow(edge, 1.2 + 0.3 * body), 0.4, hair);
    vec3 colour = beyond * 0.6 + tint * (0.015 + 0.5 * veil) * (0.45 + 0.8 * mottle + 1.1 * detail * threads(v_local * 9.0));
    // A limb that points at the lens is all rim, and would glare.
    colour += sheen * rim * (0.7 + 3.0 * lit * lit) * mix(mix(0.45, 1.0, smoothstep(1.5, 5.5, away)), 1.0, body);
    colour += sheen * 0.5 * detail * pow(saturate(dot(normal, normalize(eye_up + 0.6 * lamp_side * eye_right - ray))), 70.0);

    // Vesicles crawl outwards under the skin, and gather wherever a limb swells.
    float swollen = saturate(v_data.w / max(v_data.y, 1e-6) - 1.25);
    float vesicles = specks(v_local * 14.0 + 0.5 * sin(outward - time * vec3(0.7, 0.5, 0.4)));
    colour += sheen * (1.0 - body) * (2.2 * vesicles * detail + swollen * (0.75 * pow(1.0 - edge, 8.0) + 2.0 * vesicles));

    // A flare lights the soma and washes out along the dendrites; pulses run on the axon.
    float flare = smoothstep(0.0, 0.1, age) * exp2(-age / 0.3);
    float inside = body > 0.0 ? cytoplasm(ray, smooth_normal) * body * (1.0 - rim) : 0.0;
    colour += mix(tint, sheen, saturate(inside)) * inside * (1.0 - flare);
    float wave = age * 4.5 - outward;
    float wash = smoothstep(-0.4, 0.1, wave) * exp(-max(wave, 0.0) * 1.5) * smoothstep(0.0, 0.1, age) * fall(0.5, 1.4, age);
    bool on_axon = v_data.z < -1.5;
    // Up to a metre out, the axon overlaps the soma and must look the same.
    float shaft = on_axon ? smoothstep(0.95, 1.5, outward) : 0.0;
    wash *= (1.0 - shaft) * (1.0 - 0.8 * body);
    vec2 pulse = pulses(outward) * shaft;
    float heat = (2.6 * pulse.y + 3.2 * wash) * (0.35 + 0.5 * mottle + 1.3 * rim + vesicles) + flare * (4.0 * inside + 3.0 * rim * body);
    colour *= 1.0 - 0.75 * saturate(heat);
    vec3 hot = signal * (heat + 4.5 * pulse.x) + 0.3 * pulse.x;

    // The fluid drinks a neuron's light hues first, so each layer of distance has its own colour.
    colour = mix(colour, levelled(deep_murk + 0.25 * bright_murk, luminance(colour)), smoothstep(6.0, 20.0, away));
    float shown = exp(-pow(away / 16.0, 1.3)) * fall(0.65 * murk_distance, murk_distance, away);
    // A signal carries further than a membrane's own light.
    Surface it = lamplit_surface(colour + hot * (0.9 + square(away / 24.0)), vec3(0.16 + 0.2 * mottle), normal, 0.6);
    it.through = 1.0;
    it.fog = vec4(beyond, 1.0 - shown);
    return it;
}

#endif
