// The old sheet on which the neurons are drawn. It lies at no distance, and so is a matter of direction.
// Towards its middle, and its sides. They hold still for a whole shot.
uniform vec3 plate_ahead;
uniform vec3 plate_right;

#ifdef FRAGMENT

// A stereographic map, so that the grain keeps its shape however far the camera turns.
vec2 on_plate(vec3 ray) {
    return 2.0 * vec2(dot(ray, plate_right), dot(ray, cross(plate_right, plate_ahead))) / (1.001 + dot(ray, plate_ahead));
}

// The window's light lies over the paper and the ink alike.
vec3 plate_light(vec2 place) {
    float lit = window_light(GOLDEN_TURN * place * 26.0 + vec2(4.0, 2.0) + 9.0 * plate_ahead.xz);
    return mix(vec3(0.86, 0.8, 0.74), vec3(1.1, 1.06, 1.0), lit);
}

vec3 plate_paper(vec2 place) {
    float age = value_noise(place * 3.0 + 50.0);
    return paper * mix(vec3(1.0, 0.97, 0.9), vec3(0.93, 0.83, 0.66), age * age);
}

#endif
