// Specks of light, one triangle each. Where one is follows from its number and the time alone, so
// none is ever stored or stepped. A vertex's data holds its speck's number within the mesh.

// 0 for dust that fills the instance's cube, and 1 for a vortex round its y axis.
uniform float is_vortex;
// Seconds for which they have been moving.
uniform float age;
// How many of them have left the floor for the vortex, from 0 to 1.
uniform float risen;
uniform float speck_size;
uniform vec3 first_light;
uniform vec3 second_light;

VARYING vec2 v_corner;

#ifdef VERTEX

// Four random numbers from 0 to 1. The noise texture has too few for so many specks.
vec4 luck_of(int speck, int draw) {
    uvec4 bits = uint(speck * 2 + draw) * uvec4(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12)) * 0x297a2d39u;
    return vec4(bits >> 8) / 16777216.0;
}

vec3 eddies(vec3 place, float now) {
    return sin(place.yzx * 1.7 + 0.6 * now) * cos(place.zxy * 1.1 - 0.4 * now);
}

// The cube keeps ahead of the camera, and the dust wraps round in it, so it belongs to the world.
vec4 adrift(vec4 luck, vec4 more, float now) {
    float span = length(transform[0]);
    vec3 drift = (more.xyz - vec3(0.5, 0.3, 0.5)) * 0.012 * now + 0.01 * eddies(luck.xyz * 9.0, now);
    vec3 within = fract(luck.xyz + drift - transform[3] / span) - 0.5;
    return vec4(transform[3] + within * span, fall(0.35, 0.5, brightest(abs(within))));
}

// Most keep to thin strands, which are bundled into arms and wound round the axis.
vec4 whirled(vec4 luck, vec4 more, float now) {
    const float STRANDS = 12.0;
    float height = fract(luck.x + 0.03 * now), strand = floor(luck.y * STRANDS);
    vec4 own = luck_of(int(strand), 1);
    vec3 off = (more.xyz - 0.5) * (0.008 + 0.22 * pow(luck.z, 6.0));
    float radius = 0.62 + 0.42 * own.x + 0.12 * sin(9.0 * height + 20.0 * own.y);
    float angle = TAU * floor(strand / 3.0) / 4.0 + 0.35 * own.z + 7.0 * height + (0.8 - 0.25 * own.x) * now;
    vec3 seat = vec3(radius * cos(angle), height - 0.5, -radius * sin(angle)) + off * vec3(1.0, 0.4, 1.0);
    vec3 place = transform * vec4(seat + 0.03 * eddies(seat * vec3(3.0, 9.0, 3.0), now), 1.0);
    float joined = smoothstep(0.0, 1.0, risen * 1.6 - 0.5 * own.w - 0.1 * pow(luck.z, 6.0));
    place.y *= joined;
    return vec4(place, smoothstep(0.0, 0.2, joined) * smoothstep(0.0, 0.12, height) * fall(0.8, 1.0, height));
}

vec4 speck_at(vec4 luck, vec4 more, float now) {
    return is_vortex > 0.0 ? whirled(luck, more, now) : adrift(luck, more, now);
}

void shape() {
    int number = gl_InstanceID * int(a_data.y) + int(a_data.x);
    vec4 luck = luck_of(number, 0), more = luck_of(number, 1), speck = speck_at(luck, more, age);
    float size = speck_size * (0.6 + 1.8 * pow(more.w, 24.0)), twinkle = 0.65 + 0.35 * sin(1.3 * age + 90.0 * more.w);
    // What is smaller than a pixel grows and dims instead, so that it does not sparkle.
    float radius = max(size, 1.1 * pixel_size(speck.xyz));
    float shown = speck.w * step(0.0, speck.y) * smoothstep(40.0, 120.0, dot(speck.xyz - eye, eye_forward) / size);
    v_colour = vec4(mix(first_light, second_light, smoothstep(0.4, 0.8, luck.z)) * twinkle * shown * square(size / radius), 0.0);
    v_corner = a_position.xy;
    v_position = speck.xyz + (eye_right * a_position.x + eye_up * a_position.y) * radius * step(0.01, shown);
}

#else

bool is_cut() { return false; }

Surface surface() {
    return glowing_surface(v_colour.rgb * square(saturate(1.0 - dot(v_corner, v_corner))), 0.0);
}

#endif
