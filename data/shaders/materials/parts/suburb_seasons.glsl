// What the season does to the suburb's grass. An hour's `mood` is its autumn, its rain and its rainbow.
float autumn() { return mood.x; }
float wetness() { return mood.y; }
float rainbow() { return mood.z; }

const vec3 SOAKED = vec3(0.62, 0.86, 1.05);

// Rough grass goes to straw. A lawn keeps some green, for the house and the leaves to stand out on.
vec3 in_season(vec3 green, float lawn) {
    vec3 faded = green * mix(vec3(1.35, 0.62, 0.9), vec3(1.05, 0.72, 0.85), lawn) + green.g * vec3(0.42, 0.16, 0.0) * (1.0 - 0.7 * lawn);
    return mix(green, faded, autumn()) * mix(vec3(1.0), SOAKED, wetness());
}

// The grain of grass from close by, as a factor on its colour.
float nap(vec2 place, vec2 blur) {
    return 1.0 + 0.3 * (value_noise(place * 9.0) - 0.5) * fall(0.05, 0.3, max(blur.x, blur.y));
}

// From crimson at 0, through orange, to gold at 1.
vec3 leaf_colour(float turn) {
    return mix(mix(vec3(0.42, 0.04, 0.02), vec3(0.78, 0.2, 0.025), saturate(2.0 * turn)), vec3(0.88, 0.55, 0.06), saturate(2.0 * turn - 1.0));
}

// Negative inside a leaf that reaches from -1 to 1 along x.
float outside_leaf(vec2 p) { return abs(p.y) - 0.58 * (1.0 - p.x * p.x) * (1.0 - 0.35 * p.x); }

// How thickly leaves lie on the grass, from 0 to 1: the wind heaps them against the fences.
float leaves_on_grass(vec2 place) {
    vec2 lot = on_lot(place);
    float by_fence = fall(0.3, 4.2, abs(max(abs(lot.x), abs(lot.y)) - lot_reach));
    float drift = smoothstep(0.35, 0.85, value_noise(place * 0.3));
    return saturate(0.08 + 0.45 * drift + by_fence * (0.3 + 0.5 * drift)) * fall(36.0, 52.0, abs(place.y - road));
}

// Positive where water stands on the grass.
float flood_on_grass(vec2 place) {
    float hollow = 0.76 * value_noise(place * vec2(0.27, 0.34) + 11.0) + 0.24 * value_noise(place * 0.9);
    return hollow - 0.66 - 0.4 * smoothstep(30.0, 52.0, abs(place.y - road));
}
