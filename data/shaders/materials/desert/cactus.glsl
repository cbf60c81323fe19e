// Succulents. What is LEAF is ribbed from foot to crown, and the rest is smooth.
#ifdef VERTEX

void shape() {}

#else

const float RIBS = 13.0;

bool is_cut() { return false; }

Surface surface() {
    vec3 normal = facing_normal();
    float angle = RIBS * atan(normal.z, normal.x + 1e-6);
    float ribbed = float(v_surface == LEAF) * fall(0.1, 0.32, length(fwidth(normal))) * fall(0.8, 1.0, abs(normal.y));
    float crest = cos(angle) * ribbed;
    vec3 albedo = v_colour.rgb * (0.8 + 0.4 * value_noise(v_local * 1.4)) * (1.0 + crest * vec3(0.42, 0.3, 0.2));
    // Spines catch the light round the edge.
    float fuzz = square(square(1.0 - saturate(dot(normal, normalize(eye - v_position)))));
    normal = normalize(normal + vec3(-normal.z, 0.0, normal.x) * 0.5 * sin(angle) * ribbed);
    Surface it = lit_surface(mix(albedo, vec3(0.6, 0.55, 0.28), 0.5 * fuzz), normal, 0.2);
    it.through = 0.08 + 0.9 * fuzz;
    return it;
}

#endif
