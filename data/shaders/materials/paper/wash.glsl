// A room's floor: hatched in pencil when it closes, and then flooded with watercolour.
// v_first: the moment of its flood, how much of it is hatched, how long the flood takes, and a number of its own.
// Uses: paper_studio paper_rooms

#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = v_local.xz * CELL;
    float blur = pixel_size(v_position), grain = tooth(place, blur), inside = inside_paint();
    vec4 luck = random_at(vec2(v_first.w, 5.0));
    vec2 slant = normalize(luck.xy - 0.5 + 1e-3);
    float across = dot(place, slant) + 0.03 * value_noise(place * 2.0);
    float is_reached = step(value_noise(vec2(across * 9.0, v_first.w)), 1.6 * v_first.y - 0.3 * luck.z);
    float hatched = hatching(across, 0.1 + 0.22 * luck.w) * is_reached * smoothstep(0.0, 0.1, inside) * min(v_first.y * 9.0, 1.0);
    vec3 albedo = paper * (1.0 + 0.1 * grain) * (1.0 - hatched * (0.55 + 0.2 * grain));

    // The water creeps ahead along the fibres, and stands in a bead behind its front.
    vec2 crept = v_local.xz + 2.4 * vec2(value_noise(place * 8.0), value_noise(place * 8.0 + 40.0)) - 1.2;
    float seconds = (v_first.x - textureLod(picture, crept / 1000.0, 0.0).r) * v_first.z;
    float is_wet = smoothstep(0.0, 0.02, seconds), bead = exp(-7.0 * max(seconds, 0.0));
    float wetness = is_wet * exp(-1.1 * max(seconds, 0.0)) * step(0.0, inside);
    albedo *= pow(room_paint(inside, grain, blur), vec3(is_wet * (1.0 + 0.45 * wetness + 1.3 * bead)));

    vec2 swell = vec2(value_noise(place * 2.6 + 0.4 * time), value_noise(place * 2.6 - 0.3 * time + 20.0)) - 0.5;
    vec3 film = normalize(vec3(swell * (0.5 + 1.6 * bead) + 0.05 * grain, 1.0).xzy);
    vec3 mirrored_ray = reflect(normalize(v_position - eye), film);
    Surface it = desk_surface(albedo, vec3(0.0, 1.0, 0.0), 0.0);
    float glint = smoothstep(0.86, 0.93, dot(mirrored_ray, sun)) + 0.5 * smoothstep(0.55, 0.62, dot(mirrored_ray.xz, -normalize(eye - v_position).xz) - mirrored_ray.y);
    it.emission = vec3(0.75, 0.8, 0.85) * wetness * glint * (0.35 + bead);
    return it;
}

#endif
