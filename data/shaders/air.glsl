// The sky's gradient, and fog that takes its colour.

vec3 sky_colour(vec3 direction) {
    float height = abs(direction.y);
    float sunward = saturate(dot(direction, sun) * 0.5 + 0.5);
    vec3 colour = mix(zenith, horizon, exp(-height * 5.5));
    colour += haze * (pow(sunward, 5.0) * exp(-height * 5.0) * 0.7 + pow(sunward, 70.0) * 0.5 * daylight);
    if (halo_radius == 0.0) return colour;
    // The halo lights the air around it, and most where the air is thickest.
    float apart = distance(vec3(direction.x, height, direction.z), halo);
    return colour + halo_light * (0.05 * exp(-square(apart / (halo_radius + 0.22))) + 0.2 * exp(-2.2 * apart - 11.0 * height));
}

// How much of a point is hidden, from 0 to 1.
float fog_amount(vec3 position) {
    float depth = distance(position, eye) * fog;
    return 1.0 - exp(-depth * (mix(0.9, 0.5, daylight) + mix(1.1, 1.3, daylight) * depth));
}
