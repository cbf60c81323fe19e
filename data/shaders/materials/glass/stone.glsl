// Black stone, brass and wax, by the vertex's surface. Wax has its depth under the flame in v_data.x.
// Uses: glass_jewels glass_nave
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec3 normal = facing_normal(), here = in_nave(v_position);
    float course = here.y / 0.9, along = (abs(normal.x) > 0.99 ? here.z : abs(normal.z) > 0.99 ? here.x : 0.4) / 1.7 + 0.37 * floor(course);
    float blur = pixel_size(v_position) / nave_scale, from_joint = min(0.9 * (0.5 - abs(fract(course) - 0.5)), 1.7 * (0.5 - abs(fract(along) - 0.5)) + step(abs(normal.x), 0.99) * step(abs(normal.z), 0.99));
    float block = random_at(vec2(along + here.z * 0.1 * step(abs(normal.x), 0.99), course)).r, grain = LEAN ? 0.5 : value_noise(here * vec3(4.0, 1.1, 4.0));
    float worn = (0.6 + 0.4 * block + 0.4 * grain) * mix(0.35, 1.0, past_lead(from_joint, 0.02, blur));

    vec3 albedo = v_surface == METAL ? vec3(0.3, 0.15, 0.04) : v_surface == LAMP ? vec3(0.09, 0.06, 0.035) : vec3(0.05, 0.044, 0.042) * worn;
    Surface it = in_the_nave(albedo, normal, v_surface == STONE ? 0.55 * worn : 0.8);
    if (v_surface == METAL) it.emission += vec3(1.0, 0.55, 0.18) * (LEAN ? 0.05 + 0.08 * max(normal.y, 0.0) : 0.02 + 0.5 * brightest(windows_towards(reflect(normalize(v_position - eye), normal))));
    if (v_surface == LAMP) it.emission += FLAME * (0.9 * exp(-0.55 * v_data.x) + 0.03);
    return it;
}

#endif
