// At low quality the mist in `picture` rides on the bloom, which is added to the picture anyway.
#ifdef FRAGMENT

// Makes up for what the bloom's last step and the film take off.
const float GAIN = 1.9;

vec4 shade() { return vec4(box(picture, v_uv + 0.5 * texel_of(picture), 1.0).rgb * GAIN, 0.0); }

#endif
