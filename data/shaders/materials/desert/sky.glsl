// Over the sky: the storm's wall of dust, or else high cloud, which is white in the heat and alight at sunset.
// Uses: lots
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// Noise with creases, which reads as heaped billows.
float billows(vec3 p) {
    float fine = LEAN ? 0.2 : abs(value_noise(p.zxy * 4.7) - 0.5);
    return abs(value_noise(p) - 0.5) + 0.5 * abs(value_noise(p.yzx * 2.2) - 0.5) + 0.22 * fine;
}

vec4 wall_of_dust(vec3 way) {
    vec3 p = way * 6.0 + time * vec3(-0.035, -0.03, 0.0);
    float heap = billows(p), above = billows(p + 0.14 * sun + vec3(0.0, 0.14, 0.0));
    // It towers behind the lots and upwind, and leaves the sun a way in.
    float top = 0.13 - 0.09 * way.z - 0.03 * way.x + 0.24 * heap;
    float shine = saturate(0.3 + 2.6 * (heap - above) + 0.9 * heap - 1.6 * (top - way.y));
    vec3 colour = mix(horizon * vec3(0.42, 0.33, 0.42), horizon * 0.85 + sunlight * vec3(0.11, 0.08, 0.05), shine);
    return vec4(colour, fall(-0.025, 0.006, way.y - top) * smoothstep(0.0, 0.11, way.y));
}

vec4 high_cloud(vec3 way) {
    vec2 p = mat2(0.9, 0.44, -0.44, 0.9) * way.xz / (max(way.y, 0.0) + 0.13) * vec2(0.55, 1.5) - time * vec2(0.012, 0.0);
    float ruffle = fractal(p * vec2(9.0, 5.0)), body = 0.68 * fractal(p + 0.25 * ruffle) + 0.32 * ruffle;
    float sunward = square(dot(way, sun) * 0.5 + 0.5);
    vec3 fire = mix(vec3(1.0, 0.24, 0.17), vec3(1.7, 0.75, 0.2), saturate(sunward + 0.45 - 2.2 * way.y));
    vec3 colour = mix(fire * (1.0 - 0.3 * evening), zenith * 0.7 + vec3(0.2, 0.04, 0.06), smoothstep(0.55, 0.72, body));
    vec4 wisps = vec4(sunlight * 0.2 + horizon * 0.35, 0.7 * smoothstep(0.52, 0.85, body));
    vec4 cloud = mix(vec4(colour, 0.9 * smoothstep(0.46, 0.62, body)), wisps, mood.x);
    return vec4(cloud.rgb, cloud.a * smoothstep(0.02, 0.1, way.y));
}

Surface surface() {
    vec3 way = normalize(v_position - eye);
    vec4 cloud = mood.y > 0.0 ? wall_of_dust(way) : high_cloud(way);
    Surface it = lit_at_corners(cloud.rgb * cloud.a);
    it.opacity = cloud.a;
    return it;
}

#endif
