// Averages the jitter out of the mist in `picture`, but not across the edges of things.
#ifdef FRAGMENT

vec4 shade() {
    ivec2 here = ivec2(gl_FragCoord.xy), last = textureSize(picture, 0) - 1;
    float near = texelFetch(picture, here, 0).a;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        vec4 there = texelFetch(picture, clamp(here + ivec2(i & 3, i >> 2) - 2, ivec2(0), last), 0);
        sum += vec4(there.rgb, 1.0) * alike(there.a, near);
    }
    return vec4(sum.rgb / sum.a, near);
}

#endif
