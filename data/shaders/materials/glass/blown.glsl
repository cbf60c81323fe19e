// A neuron of blown glass, with a flame in its soma. v_second.y is 1 on the drops that hang round it.
// Uses: glass_jewels glass_nave refraction glass_blown neuron
// Where it has faded into the smoke.
uniform float farthest;

#ifdef VERTEX

void shape() { grow_neuron(); }

#else

bool is_cut() { return v_kept < 0.02; }

// A flame `size` metres tall in the middle of the soma, seen through its wall.
vec3 flame(vec3 ray, vec3 normal, float size) {
    vec3 inward = normalize(ray - 0.1 * normal), from = v_position - v_soma;
    vec3 missed = (from - inward * dot(from, inward)) / size;
    vec2 place = vec2(dot(missed, eye_right), dot(missed, eye_up) + 0.3);
    place.x += 0.12 * square(place.y) * sin(5.0 * place.y - 7.0 * time + v_soma.x);
    float inside = 1.0 - length(vec2(place.x / (0.3 * saturate(1.05 - place.y) + 0.01), place.y / (place.y > 0.0 ? 1.0 : 0.3)));
    return incandescent(0.5 + 0.65 * saturate(1.4 * inside)) * smoothstep(-0.05, 0.2, inside) + FLAME * 0.3 * exp(-1.6 * dot(place, place));
}

Surface surface() {
    float outward = v_data.x, age = v_colour.a, is_bowl = fall(0.6, 1.2, outward), away = distance(v_position, eye);
    vec3 ray = normalize(v_position - eye), normal = facing_normal();
    // It was blown into a ribbed mould, and twisted.
    vec3 from_soma = v_position - v_soma, around = cross(vec3(0.0, 1.0, 0.0), from_soma);
    float ribs = sin(14.0 * atan(from_soma.x, from_soma.z + 1e-6) + 7.0 * from_soma.y) * is_bowl;
    normal = normalize(normal + 0.16 * around * ribs + 0.08 * sin(outward * 24.0) * (1.0 - is_bowl) * normalize(from_soma) * fall(3.0, 8.0, away));

    // Colour drifts through the nave and not from neuron to neuron, so that no joint shows a seam.
    vec3 tint = jewel(LIGHT + 0.66 * smoothstep(0.25, 0.85, value_noise(v_position * 0.1)));
    tint = mix(tint, vec3(1.0, 0.85, 0.65), max(0.6 * v_second.y, 0.03));
    float thinness = fall(1.0, 4.0, v_data.y * v_kept / pixel_size(v_position));
    vec3 light = blown_glass(tint, normal, 6.0, thinness);

    // A flare fills the bowl with fire and runs out along the arms. Flames travel in the axon.
    float flare = smoothstep(0.0, 0.1, age) * exp2(-age / 0.35), core = square(dot(normal, ray));
    if (is_bowl > 0.0) light += is_bowl * flame(ray, normal, 0.26 + 0.3 * flare) * mix(vec3(1.0), tint, 0.35) + is_bowl * tint * (0.06 + 0.8 * flare) * (1.1 - core);
    float wave = age * 4.5 - outward, wash = smoothstep(-0.4, 0.1, wave) * exp(-max(wave, 0.0) * 1.2) * fall(0.5, 1.4, age);
    float is_axon = v_data.z < -1.5 ? smoothstep(0.95, 1.5, outward) : 0.0, licks = value_noise(v_local * 9.0 - vec3(0.0, 4.0 * time, 0.0));
    vec2 pulse = pulses(outward) * is_axon;
    float fire = saturate(pulse.x + 0.9 * pulse.y + 0.9 * wash * (1.0 - is_axon) * (1.0 - is_bowl));
    light += incandescent(sqrt(fire) * (0.25 + 0.4 * core + 0.25 * licks));

    Surface it = lamplit_surface(light, 0.015 * tint, normal, 1.0);
    it.through = 1.0;
    it.fog = vec4(refracted(-ray, 1.0, 0.0) * mix(0.35, 1.0, smoothstep(0.4 * farthest, farthest, away)), max(smoothstep(0.55 * farthest, farthest, away), 0.88 * smoothstep(0.0, 6.0, away - min(focus, 6.0)) * (1.0 - fire) * (1.0 - 0.35 * is_bowl)));
    return it;
}

#endif
