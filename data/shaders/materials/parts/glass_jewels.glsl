// Coloured glass: its four jewels, how it is cut, and how the sun looks through it.
uniform vec3 deep_jewel;
uniform vec3 cool_jewel;
uniform vec3 light_jewel;
uniform vec3 main_jewel;

// Their places on the wheel; see `tone` in src/sets/worlds/glass/light.rs.
const float DEEP = 0.0, COOL = 0.25, LIGHT = 0.5, MAIN = 0.75;
const vec3 FLAME = vec3(1.0, 0.42, 0.1);

vec3 jewel(float tone) {
    // Mixing is done on square roots, or the stronger channel would take over at once.
    vec4 apart = abs(fract(tone - vec4(DEEP, COOL, LIGHT, MAIN) + 0.5) - 0.5) * 4.0;
    vec3 root = mat4x3(sqrt(deep_jewel), sqrt(cool_jewel), sqrt(light_jewel), sqrt(main_jewel)) * (1.0 - smoothstep(0.25, 0.75, apart));
    vec3 colour = root * root / square(brightest(root));
    // Between ruby and cobalt lies a dark violet, not magenta.
    colour.r *= 1.0 - 0.65 * saturate(2.0 * colour.b - colour.g);
    // Green looks brighter than the others, and would read as mint.
    return colour * (1.0 - 0.62 * saturate(colour.g - max(colour.r, colour.b)));
}

// What glows at a heat from 0, cold, to 1, white.
vec3 incandescent(float heat) {
    float heat2 = heat * heat;
    return vec3(3.2 * heat2, 2.6 * heat2 * heat2, 1.7 * heat2 * heat2 * heat2 * heat2);
}

// One piece of a sheet that is cut up at random.
struct Piece {
    vec4 luck;
    float from_edge;
};

Piece piece_at(vec2 place) {
    vec2 nearest = vec2(9.0), next = vec2(9.0);
    vec4 own = vec4(0.0);
    // Pieces that are more even need fewer neighbours.
    const int SIDE = LEAN ? 2 : 3;
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 cell = floor(place - (LEAN ? 0.5 : 1.0)) + vec2(i % SIDE, i / SIDE);
        vec4 luck = random_at(cell);
        vec2 way = cell + 0.5 + (LEAN ? 0.45 : 0.8) * (luck.xy - 0.5) - place;
        bool is_nearest = dot(way, way) < dot(nearest, nearest);
        next = is_nearest ? nearest : dot(way, way) < dot(next, next) ? way : next;
        nearest = is_nearest ? way : nearest;
        own = is_nearest ? luck : own;
    }
    return Piece(fract(own.zwxy * vec4(1.0, 1.0, 7.0, 13.0)), dot(0.5 * (nearest + next), normalize(next - nearest)));
}

// How much light passes a strip of lead, this far from its middle. One that is thinner than a pixel
// only dims it.
float past_lead(float from_middle, float half_width, float blur) {
    float width = max(half_width, 0.7 * blur);
    return 1.0 - fall(width - 0.6 * blur, width + 0.6 * blur, from_middle) * half_width / width;
}

// A hand-made piece, lit from behind. It is streaked where it is thicker, and its ripples catch the
// sun. `place` is in units of about a piece, and so is the `blur` of a pixel.
vec3 sun_through(vec3 colour, vec2 place, vec4 luck, float blur) {
    vec2 grain = normalize(luck.zw - 0.499), turned = vec2(dot(place, grain), dot(place, vec2(-grain.y, grain.x))) + 40.0 * luck.xy;
    float swirl = value_noise(turned * 1.3), close = fall(0.03, 0.2, blur);
    float streaks = LEAN ? 0.5 : mix(0.5, value_noise(turned * vec2(0.9, 7.0) + 3.0 * swirl), close);
    float thickness = 0.75 + 0.5 * luck.y + 0.45 * streaks + 0.3 * swirl;
    vec3 light = (LEAN ? colour * mix(vec3(1.0), colour, 0.6) : pow(colour + 1e-4, vec3(thickness))) * (0.22 + 0.7 * luck.x * luck.x) * (1.75 - 0.6 * thickness);

    vec3 ray = normalize(v_position - eye) + vec3(luck.zw - 0.5, 0.0) * 0.3 + vec3(swirl - 0.5, streaks - 0.5, 0.0) * 0.35;
    float glare = exp(-7.0 * dot(ray - sun, ray - sun));
    light *= 0.95 + 1.3 * glare;
    light += brightest(light) * (colour + 0.3) * 0.35 * square(square(glare));
    if (LEAN) return light;
    // Seeds of air.
    vec4 seed = random_at(turned * 9.0);
    float from_seed = length((fract(turned * 9.0) - 0.3 - 0.4 * seed.xy) * vec2(0.7, 1.0)) / (0.06 + 0.14 * seed.z);
    return light * (1.0 + step(0.72, seed.w) * fall(0.01, 0.04, blur) * (1.6 * fall(0.2, 0.7, from_seed) - 0.6 * fall(0.9, 1.3, from_seed)));
}

// A shard's turn about its own axis.
vec3 tumbled(vec3 point, vec3 axis, float angle) {
    return mix(axis * dot(axis, point), point, cos(angle)) + cross(axis, point) * sin(angle);
}
