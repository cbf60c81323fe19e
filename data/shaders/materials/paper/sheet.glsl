// A sheet, a cutting mat or a blueprint: a square from -1 to 1 that its instance stretches.
// v_first: half its size, the strength of its grid and that of its border. v_second.rgb: their colour.
// A sheet in two halves has v_data.x from its torn edge, and v_data.y -1 on the left or 1 on the right.
// Uses: paper_studio
// From 0 to 1 as it is torn from the top and rolls away.
uniform float torn;

#ifdef VERTEX

void shape() {
    float loose = max(3.2 * torn - 0.9 * (a_position.z + 0.62), 0.0) * 0.62 * abs(a_data.y);
    float rolled = loose - a_data.x;
    if (rolled <= 0.0) return;
    float radius = 0.07 + 0.05 * a_data.x, angle = rolled / radius;
    vec3 moved = vec3(a_data.y * (rolled - radius * sin(angle)), radius * (1.0 - cos(angle)), 0.1 * rolled * loose);
    v_position += mat3(transform) * moved;
    v_normal = mat3(transform) * vec3(a_data.y * sin(angle), cos(angle), 0.0);
}

#else

bool is_cut() { return false; }

float grid(vec2 place, float spacing, float half_width, vec2 blur) {
    vec2 gap = (fract(place / spacing + 0.5) - 0.5) * spacing;
    float lines = max(line_cover(gap.x, half_width, blur.x), line_cover(gap.y, half_width, blur.y));
    return lines * fall(0.15, 0.5, max(blur.x, blur.y) / spacing);
}

// Loose threads of rag in the pulp.
float fibres(vec2 place, float blur) {
    float thread = line_cover((value_noise(place * 2.3) - 0.5) * 0.4, 0.0025, blur);
    return thread * smoothstep(0.72, 0.85, value_noise(GOLDEN_TURN * place * 3.7));
}

Surface surface() {
    vec2 place = v_local.xz * v_first.xy, blurs = fwidth(place) + 1e-6;
    float blur = sqrt(blurs.x * blurs.y), grain = tooth(place, blur);
    vec3 albedo = v_colour.rgb * (0.96 + 0.1 * grain + 0.07 * value_noise(place * 0.23));
    if (!LEAN) albedo = mix(albedo, vec3(0.42, 0.36, 0.3), 0.5 * fibres(place, blur));

    vec2 inside = v_first.xy - abs(place) - 2.0;
    float margin = min(inside.x, inside.y);
    float ruled = max(grid(place, 5.0, 0.022, blurs), 0.6 * grid(place, 1.0, 0.009, blurs)) * step(0.0, margin);
    float border = max(line_cover(margin, 0.07, blur), line_cover(margin + 0.4, 0.025, blur));
    albedo = mix(albedo, v_second.rgb, max(ruled * v_first.z, border * v_first.w) * (0.85 + 0.3 * grain));

    float core = abs(v_data.y) * fall(0.0, 0.002, v_data.x - 0.004 - 0.02 * value_noise(place * 0.9));
    float is_parted = step(0.0, 3.2 * torn - 0.9 * (v_local.z + 0.62));
    albedo = gl_FrontFacing ? mix(albedo, paper, core * is_parted) : paper * (1.0 + 0.05 * grain);
    // A sheet that is being torn hangs in front of another world, and takes none of its light.
    if (torn > 0.0) return lit_at_corners(albedo * (0.62 + 0.33 * dot(facing_normal(), normalize(0.5 * eye_up - eye_forward - 0.4 * eye_right))));
    return desk_surface(albedo, facing_normal(), 0.0);
}

#endif
