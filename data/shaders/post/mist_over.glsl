// Lays the half-size mist in `second_picture` over the surfaces in `picture`. Each pixel takes it
// from those of its four neighbours that are as far away as itself, so that outlines stay sharp.
#ifdef FRAGMENT

vec4 shade() {
    vec4 surface = texelFetch(picture, ivec2(gl_FragCoord.xy), 0), sum = vec4(0.0);
    ivec2 size = textureSize(second_picture, 0);
    vec2 place = v_uv * vec2(size) - 0.5;
    for (int i = 0; i < 4; i++) {
        vec2 corner = floor(place) + vec2(i & 1, i >> 1), share = 1.01 - abs(place - corner);
        vec4 there = texelFetch(second_picture, clamp(ivec2(corner), ivec2(0), size - 1), 0);
        sum += vec4(there.rgb, 1.0) * share.x * share.y * alike(there.a, surface.a);
    }
    return vec4(surface.rgb + sum.rgb / sum.a, surface.a);
}

#endif
