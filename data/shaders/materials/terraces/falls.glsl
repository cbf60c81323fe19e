// What falls from a crag, as a ribbon that turns to the camera. A vertex lies on its middle line; its
// data holds its side, half the width, how far it has fallen, and that as a share of the whole way.
// A white ribbon is water and a black one soil. v_first.xy is how far down each has come.
// Uses: terraces_dawn terraces_crowd
#ifdef VERTEX

void shape() {
    v_position += normalize(cross(vec3(0.0, 1.0, 1e-3), eye - v_position)) * a_data.x * a_data.y;
    v_colour = vec4(a_colour, transform[3].x * 0.01 + a_position.x * 0.2);
    join_the_crowd();
}

#else

float density() {
    float is_water = v_colour.r, fallen = v_data.z;
    // The square root stretches the pattern as it gathers speed.
    vec2 place = vec2(v_data.x * mix(9.0, 2.6, is_water) + 40.0 * v_colour.a, (sqrt(fallen + 0.1) - 0.45 * time) * mix(42.0, 7.0, is_water));
    float strands = 0.6 * value_noise(place) + 0.4 * value_noise(place * vec2(2.3, 2.9));
    float body = (1.0 - v_data.x * v_data.x) * fall(0.55, 1.0, v_data.w) * fall(-0.8, 0.0, fallen - mix(v_first.y, v_first.x, is_water));
    float water = saturate(body * (0.25 + 1.5 * strands) - 0.2) / (1.0 + 0.9 * v_data.w);
    return mix(smoothstep(0.62, 0.7, strands * (0.45 + 0.65 * body)) + 0.2 * body * strands, water, is_water);
}

bool is_cut() { return density() < 0.03; }

Surface surface() {
    float opacity = saturate(density());
    vec3 spray = mix(zenith, horizon, 0.5) * 0.8 + 0.22 + haze * 0.6 * unshadowed(v_position);
    Surface it = glowing_surface(mix(haze * 0.07, spray, v_colour.r) * opacity, opacity);
    it.fog = crowd_air();
    return it;
}

#endif
