// Averages exactly four texels each way, which cancels the jitter of the march in `picture`.
#ifdef FRAGMENT

vec4 shade() {
    vec2 size = vec2(textureSize(picture, 0));
    return box(picture, floor(v_uv * size + 0.25) / size, 1.0);
}

#endif
