// A neuron as a root: a gnarled bulb, furrowed limbs, and twigs that are white threads of fungus.
// Its signals are sap, which shines through the cracks in the bark.
// Uses: neuron terraces_gloom
#ifdef VERTEX

void shape() {
    grow_neuron();
    // Roots are stouter than nerves, and knotted. The soma has no radius of its own to go by.
    float knots = value_noise(v_position * 2.6), body = fall(0.7, 1.5, a_data.x);
    float stoutness = a_data.w * v_kept * smoothstep(0.012, 0.04, a_data.y) * (0.2 + 1.1 * knots);
    v_position += v_normal * (stoutness * (1.0 - body) + body * (0.2 * knots - 0.04));
}

#else

bool is_cut() { return v_kept < 0.02; }

Surface surface() {
    vec3 normal = facing_normal();
    float outward = v_data.x, age = v_colour.a, body = fall(0.6, 1.3, outward);
    float close = fall(0.008, 0.04, pixel_size(v_position)), thread = fall(0.012, 0.03, v_data.y);
    // The normal changes quickly round a limb and slowly along it, so a noise of it makes furrows.
    float patches = value_noise(v_position * 3.1), grit = value_noise(v_position * 34.0);
    float grain = value_noise(normal * mix(3.2, 7.5, body) + v_position * 1.2 + 0.9 * patches + 0.22 * grit);
    float ridge = saturate(abs(grain - 0.5) * 5.0), crack = fall(0.0, 0.3, ridge);
    normal = normalize(normal + close * (0.9 * (grain - 0.5) * eye_right + 0.5 * (grit - 0.5) * eye_up));

    vec3 bark = mix(vec3(0.13, 0.065, 0.03), vec3(0.36, 0.23, 0.12), patches) * mix(0.7, 0.3 + 0.6 * ridge + 0.4 * grit, close);
    bark = mix(bark, moss * (0.3 + 0.7 * grit), smoothstep(0.95, 1.15, 0.55 * normal.y + patches + 0.2 * grit));
    Surface it = buried_surface(mix(bark, v_colour.rgb * 0.6, thread), normal, 0.25);
    it.through = 0.15 + 0.6 * thread;

    // A flare lights the bulb and washes out along the roots; pulses run on the taproot.
    float flare = smoothstep(0.0, 0.1, age) * exp2(-age / 0.4), wave = age * 4.5 - outward;
    float wash = smoothstep(-0.4, 0.1, wave) * exp(-max(wave, 0.0) * 1.2) * smoothstep(0.0, 0.1, age) * fall(0.6, 1.6, age);
    float taproot = v_data.z < -1.5 ? smoothstep(0.95, 1.5, outward) : 0.0;
    vec2 pulse = pulses(outward) * taproot;
    float heat = 4.0 * pulse.y + 4.0 * wash * (1.0 - taproot) + body * (0.1 + 7.0 * flare);
    it.emission = sap * (heat * mix(0.05 + crack, 0.9, thread) + 4.0 * pulse.x) + (zenith + 0.2) * 0.35 * thread;
    return it;
}

#endif
