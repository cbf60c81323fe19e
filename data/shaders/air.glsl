// The sky's gradient, fog that takes its colour, and mist that shows the light in it.

vec3 sky_gradient(vec3 direction) {
    float low = exp(-abs(direction.y) * 5.3), sunward = saturate(dot(direction, sun) * 0.5 + 0.5);
    float glare = square(square(sunward)) * sunward;
    return mix(zenith, horizon, low) + haze * (glare * low * 0.7 + exp(72.0 * (sunward - 1.0)) * 0.5 * daylight);
}

vec3 sky_colour(vec3 direction) {
    // The halo lights the air around it, and most where the air is thickest.
    float height = abs(direction.y), apart = distance(vec3(direction.x, height, direction.z), halo);
    float aura = 0.02 * exp(-square(apart / (halo_radius + 0.22))) + 0.16 * exp(-2.2 * apart - 11.0 * height);
    return sky_gradient(direction) + halo_light * aura;
}

// How much of a point is hidden, from 0 to 1.
float fog_amount(vec3 position) {
    float depth = distance(position, eye) * fog;
    return 1.0 - exp(-depth * (mix(0.9, 0.5, daylight) + mix(1.1, 1.3, daylight) * depth));
}

// Mist lies on the ground, and thins upwards.
float mist_at(vec3 position) { return mist * exp(-max(position.y, 0.0) * mist_thinning); }

// A light that has come through a stain. It takes the stain's hue even where it had little of that
// hue, because a true filter would turn a blue light behind amber glass black.
vec3 stained(vec3 light, vec3 stain) {
    float clear = min(stain.r, min(stain.g, stain.b));
    return light * clear + 1.5 * brightest(light) * (stain - clear);
}
