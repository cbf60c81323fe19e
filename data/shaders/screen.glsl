// The frame around a shader that covers its whole target. It supplies `shade`.

VARYING vec2 v_uv;

uniform sampler2D second_picture;
uniform sampler2D third_picture;

vec2 texel_of(sampler2D source) { return 1.0 / vec2(textureSize(source, 0)); }

// The ray through a place in the picture, one metre deep.
vec3 ray_through(vec2 uv) {
    vec2 across = (uv * 2.0 - 1.0) * half_extent;
    return eye_forward + eye_right * across.x + eye_up * across.y;
}

// Sixteen levels from 0 to 1 in each square of four by four pixels, so that a blur of that size
// leaves no trace of it.
float ordered_jitter(vec2 place) {
    ivec2 p = ivec2(place) & 3, q = ivec2(p.x ^ p.y, p.y);
    return (float((q.x & 1) * 8 + (q.y & 1) * 4 + (q.x & 2) + q.y / 2) + 0.5) / 16.0;
}

// How much a neighbour counts in a blur that must not cross edges, by the nearness of the two.
float alike(float there, float here) {
    return 1.0 / (1.0 + square(square(8.0 * (there - here) / (max(there, here) + 0.05))));
}

// Four filtered taps, `reach` texels from the middle.
vec4 box(sampler2D source, vec2 uv, float reach) {
    vec2 d = texel_of(source) * reach, e = vec2(d.x, -d.y);
    return 0.25 * (textureLod(source, uv + d, 0.0) + textureLod(source, uv - d, 0.0)
        + textureLod(source, uv + e, 0.0) + textureLod(source, uv - e, 0.0));
}

// The radius of the circle of confusion in picture heights, from the scene's alpha.
const float WIDEST_BLUR = 0.014;
float blur_radius(float near) {
    // A narrow screen shows the same shot smaller.
    float scale = min(half_extent.x / half_extent.y * 9.0 / 16.0, 1.0);
    return WIDEST_BLUR * scale * min(aperture * max(abs(1.0 - near) - 0.08, 0.0) * 0.8, 1.0);
}

#ifdef VERTEX
void main() {
    v_uv = a_position.xy * 0.5 + 0.5;
    gl_Position = vec4(a_position.xy, 1.0, 1.0);
}
#else
vec4 shade();
void main() { pixel = shade(); }
#endif
