// Keeps what is brighter than a lit surface, so that only emitters bloom.
#ifdef FRAGMENT

vec4 shade() {
    vec3 colour = finite(box(picture, v_uv, 1.0)).rgb;
    float peak = brightest(colour), threshold = mix(0.55, 1.3, daylight);
    float excess = square(max(peak - threshold, 0.0)) / (max(peak - threshold, 0.0) + 0.5);
    return vec4(colour * min(excess, 14.0) / max(peak, 1e-3), 0.0);
}

#endif
