// Where the lots and the road lie, and the colour of the grass between them.
uniform float lot_pitch;
// Half the side of a lot.
uniform float lot_reach;
// The z of its middle.
uniform float road;
uniform float half_road;
// 0 during the build, and 1 in the street, where the day turns to evening as `evening` goes to 1.
uniform float in_street;
uniform float evening;
uniform float lamps_lit;
// The seconds by which the physics' gusts blow. They slow down in the replay.
uniform float wind_time;
// The hour's own three numbers.
uniform vec3 mood;

// A place in the frame of the nearest lot: its front is to +y, whichever row it is in.
vec2 on_lot(vec2 place) {
    float x = place.x + (place.y > road ? 0.0 : 0.5 * lot_pitch);
    return vec2(mod(x, lot_pitch) - 0.5 * lot_pitch, road - abs(place.y - road));
}

// 1 on a lot's lawn, and 0 in the rough grass around it.
float mown(vec2 lot) { return fall(-0.6, -0.1, max(abs(lot.x), abs(lot.y)) - lot_reach); }

vec3 meadow_colour(vec2 place) {
    return mix(vec3(0.085, 0.2, 0.04), vec3(0.24, 0.34, 0.055), smoothstep(0.2, 0.8, fractal(place * 0.09)));
}

// `blur` is the size of a pixel in metres.
vec3 grass_colour(vec2 place, float blur) {
    vec2 lot = on_lot(place);
    float tufts = value_noise(place * 1.1);
    vec3 colour = meadow_colour(place);
    float wobble = LEAN ? 0.0 : 0.12 * (value_noise(place * 0.5) - 0.5);
    float stripe = clamp(sin((lot.x + wobble) * TAU / 4.0) / (0.2 + 1.5 * blur), -1.0, 1.0) * fall(0.6, 2.0, blur);
    vec3 lawn = mix(colour, vec3(0.15, 0.29, 0.05), 0.5) * (1.0 + stripe * vec3(0.17, 0.12, 0.1));
    return mix(colour * (0.8 + 0.3 * tufts), lawn * (0.93 + 0.14 * tufts), mown(lot));
}

// Grass stands up, so it catches a low sun that level ground would not.
Surface turf(vec3 albedo, float through) {
    Surface it = lit_surface(albedo, normalize(normalize(v_normal) + 0.3 * sun), 0.0);
    it.through = through;
    return it;
}
