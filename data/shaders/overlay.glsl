// Glyphs, rounded rectangles and scraps, over the finished picture. See `Quad` in src/draw/overlay.rs.

VARYING vec2 v_place;
flat VARYING vec4 v_box;
flat VARYING vec4 v_shape;
flat VARYING vec4 v_colour;

#ifdef VERTEX
void main() {
    int entry = first_instance + gl_InstanceID;
    v_box = instance_texel(entry, 0);
    v_shape = instance_texel(entry, 1);
    v_colour = instance_texel(entry, 2);
    v_colour.rgb = pow(v_colour.rgb, vec3(1.0 / 2.2));
    float apron = v_shape.x < 0.0 ? v_shape.z + 1.0 / screen.y : 0.0;
    v_place = mix(v_box.xy - apron, v_box.zw + apron, a_position.xy * 0.5 + 0.5);
    vec2 share = v_place / vec2(half_extent.x / half_extent.y, 1.0);
    gl_Position = vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
}
#else
const float TORN = -2.0, BLOT = -3.0;

// A strip of paper with a white core showing along its torn edge, and the shadow that it casts.
vec4 torn_paper() {
    vec2 beyond = max(v_box.xy - v_place, v_place - v_box.zw);
    float rag = 0.02 * value_noise(v_place * 9.0) + 0.007 * fractal(v_place * 60.0) - 0.013;
    float outside = max(beyond.x, beyond.y) + rag, cover = saturate(0.5 - outside * screen.y);
    float core = smoothstep(-0.001, 0.001, outside + 0.009 * value_noise(v_place * 23.0));
    vec3 colour = mix(v_colour.rgb * (0.965 + 0.035 * fractal(v_place * 330.0)), vec3(0.99), core);
    return vec4(colour * cover, max(cover, 0.4 * square(fall(-0.012, 0.026, outside))));
}

// Ink that has hit the lens. It spreads and shrinks where other things fade.
vec4 ink_blot() {
    vec2 reach = 0.5 * (v_box.zw - v_box.xy), from = v_place - v_box.xy - reach;
    from /= mix(reach, vec2(brightest(reach.xyy)), 0.25) * (0.02 + v_colour.a);
    vec2 way = normalize(from + 1e-6);
    float spikes = smoothstep(0.6, 0.85, value_noise(way * 6.0 + 31.0 + 0.3 * from)), lobes = value_noise(way * 2.5 + 9.0);
    float outside = length(from) - 1.05 - 0.3 * lobes - 0.45 * spikes - 0.12 * value_noise(from * 5.0);
    vec2 cell = v_place * 16.0;
    vec4 luck = random_at(cell);
    float drop = distance(fract(cell), 0.3 + 0.4 * luck.xy) - 0.3 * luck.z * luck.z * fall(0.0, 1.0, outside) + 0.02;
    float edge = min(outside * reach.y, drop / 16.0);
    float pooled = 0.72 + 0.28 * fractal(from * 2.5) * smoothstep(0.0, 0.03, -edge);
    return vec4(v_colour.rgb * pooled, 1.0) * saturate(0.5 - edge * screen.y);
}

void main() {
    if (v_shape.x <= TORN) {
        pixel = v_shape.x == BLOT ? ink_blot() : torn_paper() * v_colour.a;
        return;
    }
    vec2 size = v_box.zw - v_box.xy;
    float cover;
    if (v_shape.x < 0.0) {
        float radius = min(v_shape.y, 0.5 * min(size.x, size.y)), blur = v_shape.z + 0.5 / screen.y;
        vec2 beyond = abs(v_place - 0.5 * (v_box.xy + v_box.zw)) - 0.5 * size + radius;
        cover = fall(-blur, blur, length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius);
    } else {
        // The field runs from 0 to 1 over sixteen texels.
        vec2 uv = mix(v_shape.xy, v_shape.zw, (v_place - v_box.xy) / size);
        float texels = (v_shape.z - v_shape.x) * float(textureSize(font_map, 0).x) / (size.x * screen.y);
        cover = saturate((textureLod(font_map, uv, 0.0).r - 0.495) * 16.0 / texels + 0.5);
    }
    pixel = vec4(v_colour.rgb, 1.0) * v_colour.a * cover;
}
#endif
