// The night, as panels that turn and shrink away from the middle outwards.
uniform vec3 top;
uniform vec3 foot;
uniform vec3 burning;
uniform vec3 seams;
// From 0, whole, to 1, gone.
uniform float dissolved;

VARYING vec2 v_corner;
flat VARYING float v_gone;

#ifdef VERTEX

void shape() {
    vec3 middle = a_data.xyz, offset = v_position - middle;
    float turn_due = distance(middle, vec3(0.0, 9.0, -17.0)) / 62.0 + 0.14 * random_at(middle.xy * 9.0 + middle.z * 31.0).r;
    v_gone = saturate((dissolved - turn_due) / 0.22);
    v_corner = vec2(mod(a_data.w, 2.0), floor(a_data.w / 2.0)) * 2.0 - 1.0;
    float angle = 2.2 * v_gone;
    offset = offset * cos(angle) + (cross(v_normal, offset) * 0.5 + v_normal * offset.y * 0.85) * sin(angle);
    v_position = middle + offset * (1.0 - square(v_gone)) + vec3(0.0, 2.0 * square(v_gone), 0.0);
}

#else

bool is_cut() { return false; }

Surface surface() {
    float edge = max(abs(v_corner.x), abs(v_corner.y)), seam = smoothstep(0.94 - fwidth(edge), 0.97, edge);
    vec3 colour = mix(top, foot, exp(-max(v_local.y, 0.0) * 0.12));
    colour += seams * 0.05 * seam + burning * (3.0 * seam * smoothstep(0.0, 0.15, v_gone) + 2.0 * square(v_gone));
    return glowing_surface(colour, 1.0);
}

#endif
