// The desk and the things on it. An instance's colour goes only to what is painted.
// On a nib, v_data.xy runs across it and along it, and v_data.z is 1.
// Uses: paper_studio

#ifdef VERTEX

void shape() {
    if (v_surface != PAINT) v_colour.rgb = a_colour;
}

#else

// A nib's slit, and the hole at the end of that.
bool is_cut() { return v_data.z > 0.5 && length(v_data.xy - vec2(0.0, 0.62)) < 0.045; }

// What polished things mirror: bright windows in a dim room, over white paper.
vec3 surroundings(vec3 ray) {
    float windows = smoothstep(0.72, 0.86, dot(ray, sun)) + 0.5 * smoothstep(0.75, 0.85, dot(ray, vec3(0.85, 0.35, 0.4)));
    return vec3(0.05, 0.04, 0.03) + 1.1 * windows + 0.5 * paper * fall(-0.55, -0.35, ray.y);
}

Surface surface() {
    vec3 albedo = v_colour.rgb, normal = facing_normal(), view = normalize(eye - v_position);
    float blur = length(fwidth(v_data.x)) + 1e-5;
    vec3 mirrors = vec3(0.0);
    if (v_surface == WOOD) {
        float rings = value_noise(vec2(v_local.x * 0.012, v_local.z * 0.22 + v_local.y)) * 9.0;
        albedo *= 0.6 + 0.45 * value_noise(vec2(rings, v_local.x * 0.03)) + 0.3 * value_noise(v_local.xz * vec2(0.15, 4.0));
    } else if (v_surface == PAINT) {
        mirrors = vec3(0.03 + 0.3 * power(1.0 - saturate(dot(normal, view)), 4.0));
    } else if (v_surface == METAL) {
        float is_nib = step(0.5, v_data.z), from_hole = length(v_data.xy - vec2(0.0, 0.62));
        float slit = line_cover(v_data.x, 0.008, blur) * step(v_data.y, 0.62);
        float engraved = 0.6 * line_cover(from_hole - 0.11, 0.005, blur) + 0.6 * line_cover(v_data.y - 0.95 + abs(v_data.x), 0.008, blur);
        float dipped = fall(0.0, 0.02, v_data.y - 0.24 - 0.1 * value_noise(v_data.xy * 14.0));
        albedo = mix(albedo, ink, is_nib * saturate(slit + engraved + dipped));
        mirrors = 0.75 * albedo + 0.04;
        albedo *= 0.14;
    }
    Surface it = desk_surface(albedo, normal, v_surface == PAINT || v_surface == METAL ? 0.7 : 0.1);
    it.emission = mirrors * surroundings(reflect(-view, normal));
    return it;
}

#endif
