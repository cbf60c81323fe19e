// Over the sky: the storm's wall of dust, or else high cloud, which is white in the heat and alight at sunset.
// Uses: lots
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// Noise with creases, which reads as heaped billows.
float billows(vec3 p) {
    const mat3 TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    p = TURN * p;
    return abs(value_noise(p) - 0.5) + 0.45 * abs(value_noise(TURN * p * 2.3) - 0.5);
}

vec4 wall_of_dust(vec3 way) {
    vec3 p = way * 6.5 + time * vec3(-0.035, -0.04, 0.0);
    float rags = fractal(way * 42.0 + time * vec3(-0.35, -0.15, 0.0)) - 0.5;
    p += 0.3 * rags;
    float heap = billows(p), relief = LEAN ? 0.0 : heap - billows(p + 0.12 * sun + vec3(0.0, 0.12, 0.0));
    // It towers behind the lots and upwind, and leaves the sun a way in.
    float depth = 0.17 - 0.12 * way.z - 0.02 * way.x + 0.22 * heap + 0.03 * rags - way.y;
    float shine = saturate(0.42 + 1.7 * relief + 0.9 * heap + 0.2 * rags - 2.3 * depth);
    vec3 colour = mix(horizon * vec3(0.36, 0.27, 0.33), horizon * 0.85 + sunlight * vec3(0.11, 0.085, 0.06), shine);
    return vec4(colour, smoothstep(-0.012, 0.03, depth) * smoothstep(0.0, 0.13, way.y));
}

vec4 high_cloud(vec3 way) {
    vec2 p = mat2(0.9, 0.44, -0.44, 0.9) * way.xz / (max(way.y, 0.0) + 0.13) * vec2(0.55, 1.6) - time * vec2(0.012, 0.0);
    float ruffle = fractal(p * vec2(9.0, 6.0)), body = 0.72 * fractal(p + 0.25 * ruffle) + 0.28 * ruffle;
    float sunward = square(dot(way, sun) * 0.5 + 0.5), heat = sunward - 1.3 * way.y + 2.2 * (ruffle - 0.3);
    vec3 fire = mix(vec3(0.85, 0.15, 0.1), vec3(1.7, 0.7, 0.18), saturate(heat)) * (1.0 - 0.3 * evening);
    vec3 colour = mix(fire, zenith * 0.4 + vec3(0.25, 0.05, 0.06), 0.9 * smoothstep(0.52, 0.74, body));
    vec4 wisps = vec4(sunlight * 0.2 + horizon * 0.35, 0.7 * smoothstep(0.52, 0.85, body));
    vec4 cloud = mix(vec4(colour, 0.9 * smoothstep(0.45, 0.64, body)), wisps, mood.x);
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
