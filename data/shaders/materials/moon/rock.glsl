// Boulders. Each is kneaded by where it stands, so that one mesh makes them all.
// Uses: lots moon_regolith
VARYING vec3 v_grain;

#ifdef VERTEX

void shape() {
    v_grain = a_position + 40.0 * luck_at(floor(vec2(7.0 * transform[3].z, 90.0 * transform[0].x))).xyz;
    vec3 knead = vec3(value_noise(v_grain * 1.3), value_noise(v_grain.yzx * 1.3), value_noise(v_grain.zxy * 1.3)) - 0.5;
    v_position += mat3(transform) * knead * 0.62;
    v_normal = normalize(mat3(transform) * (a_position + vec3(0.0, 0.01, 0.0)));
}

#else

bool is_cut() { return false; }

Surface surface() {
    vec3 facet = cross(dFdx(v_position), dFdy(v_position));
    facet *= inversesqrt(max(dot(facet, facet), 1e-30));
    float close = fall(0.04, 0.16, length(fwidth(v_grain))), mottle = value_noise(v_grain * 2.6);
    vec3 pits = vec3(mottle, value_noise(v_grain.yzx * 4.7), LEAN ? 0.5 : value_noise(v_grain.zxy * 11.0)) - 0.5;
    vec3 normal = normalize(facet + 0.55 * v_normal + (0.7 * pits + 0.5 * pits.zxy) * close);
    vec3 stone = dust_colour(0.25) * v_colour.rgb * (0.6 + 0.5 * mottle);
    Surface it = dusty(mix(stone, dust_colour(0.8), smoothstep(0.55, 0.95, normal.y)), normal, 0.7);
    it.albedo *= 1.35;
    return it;
}

#endif
