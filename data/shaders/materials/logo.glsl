// A letter: a glowing face, and sides in the colour v_first.rgb. v_first.w is half its height.
// v_second.x is how dark its louvres are.
VARYING float v_frontal;

#ifdef VERTEX

void shape() { v_frontal = abs(a_normal.z); }

#else

bool is_cut() { return false; }

Surface surface() {
    float face = smoothstep(0.55, 0.98, v_frontal), bevel = 4.0 * v_frontal * (1.0 - v_frontal);
    float height = saturate(0.5 + 0.5 * v_local.y / v_first.w);
    vec3 front = mix(mix(v_first.rgb, v_colour.rgb, 0.12), v_colour.rgb, smoothstep(0.0, 1.0, height));
    vec3 albedo = mix(v_first.rgb * 0.55, front, face) * (0.94 + 0.12 * fractal(v_local * 3.0));
    // Louvres cross its face, and widen towards its foot.
    float row = height * 13.0, blur = fwidth(row) + 1e-4, gap = 0.3 * fall(0.0, 0.75, height);
    float louvre = saturate((gap - abs(fract(row) - 0.5)) / blur + 0.5) * min(gap / blur, 1.0);
    albedo = mix(albedo, v_first.rgb * 0.12, v_second.x * louvre * step(0.98, v_frontal));
    float sweep = exp(-square(mod(v_position.x + 0.5 * v_position.y - time * 3.5, 26.0) - 13.0));
    Surface it = lit_surface(albedo * (0.8 - 0.6 * v_second.x), facing_normal(), 0.8);
    it.emission = albedo * v_colour.a * (mix(0.35, 1.0, face) + 0.7 * sweep);
    it.emission += (0.6 * v_first.rgb + 0.4 * v_colour.rgb + 0.35 * halo_light) * bevel * (1.5 + sweep);
    return it;
}

#endif
