// The calligrapher, brushed in wet ink from the feet up. v_first.x is how much of the figure is there.
// Uses: bones paper_studio

#ifdef VERTEX

void shape() { follow_bones(); }

#else

// The hairs of a brush that ran along each limb. The figure is fitted with its arms spread.
float hairs() {
    float is_arm = smoothstep(0.16, 0.26, abs(v_local.x)) * step(1.15, v_local.y);
    float down = value_noise(v_local * vec3(60.0, 2.5, 60.0)), outwards = value_noise(v_local * vec3(2.5, 60.0, 60.0));
    return mix(down, outwards, is_arm);
}

bool is_cut() { return v_local.y + 0.5 * hairs() > 2.7 * v_first.x; }

Surface surface() {
    vec3 normal = facing_normal(), view = normalize(eye - v_position), at = v_local;
    float facing = saturate(dot(normal, view)), streaks = hairs(), blur = pixel_size(v_position);
    // The brush runs dry where the light falls, and leaves the paper showing.
    float dry = smoothstep(0.0, 0.12, streaks + 0.42 * dot(normal, sun) + 0.3 * value_noise(at * 5.0) - 1.12);
    vec3 robe = paper * pow(max(accent, 0.01), vec3(0.55 + 0.5 * streaks + 0.4 * (1.0 - facing)));
    vec3 cloth = mix(ink * (0.6 + 1.6 * streaks), mix(ink, robe, smoothstep(0.26, 0.34, facing + 0.2 * streaks - 0.1)), step(1.1, at.y));
    vec3 albedo = mix(cloth, paper * 0.8, 0.75 * dry);

    float is_trunk = step(abs(at.x), 0.24), lapel = at.y - 1.27 - 2.6 * abs(at.x);
    float sash = is_trunk * fall(0.0, blur, abs(at.y - 1.11) - 0.06 - 0.012 * streaks);
    albedo = mix(albedo, paper * (0.7 + 0.3 * streaks), sash);
    float collar = is_trunk * step(0.0, at.z) * step(0.0, lapel) * step(at.y, 1.56);
    float face = step(1.55, at.y) * step(at.y, 1.76) * step(0.015, at.z) * step(abs(at.x), 0.1);
    float is_bare = max(max(collar, face), step(0.74, abs(at.x)));
    albedo = mix(albedo, mix(ink, paper, smoothstep(0.3, 0.42, facing)), is_bare);
    float is_hat = step(1.745, at.y);
    vec3 straw = mix(paper * vec3(0.95, 0.75, 0.42), ink, hatching(length(at.xz), 0.25 + 0.3 * fall(-0.2, 0.4, dot(normal, sun))));
    Surface it = desk_surface(mix(albedo, straw, is_hat), normal, 0.1);
    it.emission = it.albedo * GLOW_OF_CARD;
    return it;
}

#endif
