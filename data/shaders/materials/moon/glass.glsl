// Balls of glass: plain for a helmet (STAINED_GLASS), or in a lattice of struts (METAL). Other surfaces
// are their opaque fittings.
VARYING vec3 v_facing;

#ifdef VERTEX

void shape() { v_facing = a_normal; }

#else

bool is_cut() { return false; }

float struts(vec3 facing) {
    const float BAYS = 12.0, TIERS = 2.9;
    float tier = asin(clamp(facing.y, -1.0, 1.0)) * TIERS, bay = atan(facing.z, facing.x + 1e-6) * BAYS / TAU;
    float girth = length(facing.xz), blur = 0.7 * length(fwidth(facing)) + 1e-5;
    vec3 apart = abs(fract(vec3(tier, bay + 0.5 * tier, bay - 0.5 * tier) + 0.5) - 0.5) * vec3(1.0 / TIERS, vec2(0.42 * girth));
    float line = saturate((0.011 - min(apart.x, min(apart.y, apart.z))) / blur + 0.5) * min(1.0, 0.022 / blur);
    return max(line, fall(0.19, 0.19 + blur, girth));
}

Surface surface() {
    vec3 ray = normalize(v_position - eye), normal = facing_normal();
    // Between a ball's corners its normal falls short just as its faces do, so this outline is truly round.
    float outward = length(cross(v_normal, ray)) / 0.972, blur = fwidth(outward) + 1e-4, lattice = struts(normalize(v_facing));
    if (v_surface != STAINED_GLASS && v_surface != METAL) {
        Surface fitting = lit_surface(v_colour.rgb, normal, 0.7);
        fitting.emission = v_colour.rgb * (v_surface == LAMP ? 2.5 : 0.1);
        return fitting;
    }
    bool is_dome = v_surface == METAL;
    float within = is_dome ? 1.0 : fall(1.0 - blur, 1.0, outward), sheen = power(min(outward, 1.0), 7.0);
    float rim = is_dome ? 0.0 : smoothstep(0.955 - blur, 0.985, outward) * min(1.0, 0.06 / blur);
    vec3 mirror = reflect(ray, normal);
    float glint = smoothstep(0.972, 0.988, dot(mirror, sun));
    // A cartoonist's highlight: an arc high on the side of the sun.
    vec2 seen_at = vec2(dot(normal, eye_right) * sign(dot(sun, eye_right) + 1e-4), dot(normal, eye_up));
    float arc = fall(0.025, 0.05 + blur, abs(outward - 0.8)) * smoothstep(0.9, 0.95, dot(seen_at, vec2(0.6, 0.8)) / (length(seen_at) + 1e-4));
    vec3 light = v_colour.rgb * (0.025 + 0.3 * sheen + 0.85 * rim) + sunlight * (0.35 * glint + (is_dome ? 0.04 : 0.2) * arc);

    float strut = is_dome ? lattice : 0.0;
    vec3 paint = 0.75 * (sunlight * 0.4 * saturate(dot(normal, sun)) + fill + 0.15);
    return glowing_surface(mix(light * within, paint, strut), max(strut, within * (0.04 + 0.25 * sheen + 0.5 * rim)));
}

#endif
