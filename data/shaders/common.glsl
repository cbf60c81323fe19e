// What every shader has. The uniforms come before this file; see src/render/uniforms.rs.

#ifdef VERTEX
#define VARYING out
in vec3 a_position;
in vec3 a_normal;
in vec3 a_colour;
in float a_surface;
in float a_part;
in vec4 a_data;
#else
#define VARYING in
out vec4 pixel;
#endif

uniform sampler2D instance_table;
uniform sampler2D noise_map;
uniform sampler2D font_map;
uniform sampler2D picture;

const float TAU = 6.2831853;
const float GOLDEN_ANGLE = 2.3999632;
// Turns by that angle, with no sine in the loop.
const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

vec4 instance_texel(int entry, int texel) {
    return texelFetch(instance_table, ivec2((entry & 255) * 6 + texel, entry >> 8), 0);
}

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float brightest(vec3 c) { return max(c.r, max(c.g, c.b)); }
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// `pow` is undefined below 0, where rounding can take any difference.
float power(float x, float exponent) { return pow(max(x, 1e-20), exponent); }

// Turns NaN and infinity to black, before a blur can spread them over the picture. It tests the
// bits, because compilers that assume that there are no NaNs drop `isnan`.
vec4 finite(vec4 light) {
    bvec4 is_bad = equal(floatBitsToUint(light) & 0x7f800000u, uvec4(0x7f800000u));
    return clamp(mix(light, vec4(0.0), is_bad), 0.0, 60.0);
}

// 1 below `start`, 0 above `end`. GLSL leaves a smoothstep with its edges swapped undefined.
float fall(float start, float end, float x) { return 1.0 - smoothstep(start, end, x); }

// Four random numbers from 0 to 1 for each whole-numbered place.
vec4 random_at(vec2 place) { return texelFetch(noise_map, ivec2(floor(place)) & 255, 0); }

// Value noise from 0 to 1. Easing the place within a texel lets the filter do the blending.
float value_noise(vec2 p) {
    vec2 f = fract(p);
    return textureLod(noise_map, (floor(p) + f * f * (3.0 - 2.0 * f) + 0.5) / 256.0, 0.0).r;
}

float value_noise(vec3 p) {
    vec3 f = fract(p), cell = floor(p);
    f = f * f * (3.0 - 2.0 * f);
    vec2 layers = textureLod(noise_map, (cell.xy + cell.z * vec2(53, 29) + f.xy + 0.5) / 256.0, 0.0).rg;
    return mix(layers.x, layers.y, f.z);
}

// Three octaves, or two when lean, from 0 to 1.
float fractal(vec2 p) {
    const mat2 TURN = mat2(1.6, 1.2, -1.2, 1.6);
    return (4.0 * value_noise(p) + 2.0 * value_noise(TURN * p + 7.0) + (LEAN ? 0.5 : value_noise(TURN * TURN * p))) / 7.0;
}

float fractal(vec3 p) {
    return (4.0 * value_noise(p) + 2.0 * value_noise(p.yzx * 2.03 + 7.0) + (LEAN ? 0.5 : value_noise(p.zxy * 4.1))) / 7.0;
}

// Point `i` of `count` spread evenly over the unit disc, like a sunflower's seeds.
vec2 sunflower(int i, int count, float turn) {
    float angle = float(i) * GOLDEN_ANGLE + turn;
    return sqrt((float(i) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// What the scene's alpha holds for depth of field: 1 in focus, 0 at infinity, more when nearer.
float nearness(vec3 position) { return focus / max(dot(position - eye, eye_forward), 0.05 * focus); }

// How far along a unit ray from the eye something of this nearness lies.
float distance_along(vec3 ray, float near) { return focus / max(near * dot(ray, eye_forward), 1e-5); }

// The stain map has only eight bits for depth, so it keeps the middle of the beacon map's range.
float stain_depth(float depth) { return saturate(3.0 * depth - 1.0); }

// The width in metres of a pixel at a point.
float pixel_size(vec3 position) { return 2.0 * half_extent.y * distance(position, eye) / screen.y; }

// The shutter is open for this many ticks. No streak is longer than this share of the picture's height.
const float SHUTTER = 1.5, LONGEST_STREAK = 0.05;

// A point's way across the picture while the shutter is open, in picture heights, from where the
// camera has it now and had it a tick ago.
vec2 streak(vec4 now, vec4 earlier) {
    vec2 way = (now.xy / max(now.w, 1e-4) - earlier.xy / max(earlier.w, 1e-4)) * 0.5 * SHUTTER;
    way.x *= half_extent.x / half_extent.y;
    return way * min(1.0, LONGEST_STREAK / max(length(way), 1e-6));
}
