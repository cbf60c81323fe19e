// From light to a picture. `picture` is the scene, `second_picture` its bloom and `third_picture` its
// blur.
#ifdef FRAGMENT

float tone_at(vec2 uv) {
    float light = luminance(textureLod(picture, uv, 0.0).rgb);
    return sqrt(light / (1.0 + light));
}

// Where there is no multisampling, blurs along each edge but not across it.
vec3 smoothed(vec3 colour) {
    vec2 d = 0.5 * texel_of(picture), e = vec2(d.x, -d.y);
    float rising = tone_at(v_uv + d) - tone_at(v_uv - d), falling = tone_at(v_uv + e) - tone_at(v_uv - e);
    vec2 along = vec2(falling - rising, rising + falling);
    float contrast = length(along);
    if (contrast < 0.03) return colour;
    along *= d / contrast * 1.8;
    vec3 beside = textureLod(picture, v_uv + along, 0.0).rgb + textureLod(picture, v_uv - along, 0.0).rgb;
    return mix(colour, 0.5 * beside, 0.75 * smoothstep(0.03, 0.1, contrast));
}

// Straight through the middle tones so that the palette survives, with a toe, and a shoulder on
// which the channels leak into each other as film's layers do.
vec3 tone_mapped(vec3 light) {
    const float KNEE = 0.42;
    light += 0.09 * max(brightest(light) - 0.7, 0.0);
    light = 1.17 * light * (light + 0.012) / (light + 0.034);
    vec3 over = max(light - KNEE, 0.0) / (1.0 - KNEE);
    return min(light, KNEE) + (1.0 - KNEE) * over * inversesqrt(1.0 + over * (0.5 + over));
}

vec3 graded(vec3 light) {
    const float MID_GREY = 0.18;
    float level = luminance(light);
    vec3 tint = mix(grade_shadows, grade_highlights, smoothstep(0.02, 0.5, level));
    light = max(mix(vec3(level), light, grade_saturation), 0.0) * tint / luminance(tint);
    // The darkest tones are spared, or a washed-out projector would lose them.
    return light * pow(clamp(level / MID_GREY, 0.2, 5.0), grade_contrast - 1.0);
}

vec4 shade() {
    vec4 scene = textureLod(picture, v_uv, 0.0);
    vec3 light = is_multisampled > 0.0 ? scene.rgb : smoothed(scene.rgb);
    vec2 off_centre = v_uv - 0.5;
    if (!LEAN && has_blur > 0.0) {
        vec4 blurred = box(third_picture, v_uv, 0.6);
        float pixels = max(blurred.a, blur_radius(scene.a)) * screen.y;
        light = mix(light, blurred.rgb, smoothstep(0.8, 2.8, pixels));
        if (lens_fringe > 0.02) {
            vec2 apart = off_centre * dot(off_centre, off_centre) * 0.018 * lens_fringe;
            vec2 parted = vec2(textureLod(third_picture, v_uv - apart, 0.0).r, textureLod(third_picture, v_uv + apart, 0.0).b);
            light.rb = mix(light.rb, parted, smoothstep(0.3, 2.0, length(apart * screen)));
        }
    }
    light = graded(light + 0.8 * (LEAN ? textureLod(second_picture, v_uv, 0.0) : box(second_picture, v_uv, 0.5)).rgb);
    light *= 1.0 - grade_vignette * smoothstep(0.08, 0.6, dot(off_centre, off_centre));
    light = mix(light, veil.rgb, veil.a);

    // A dim yellow reads as olive, so a dark world has it cool to orange as an ember would.
    float greenness = light.g / (light.r + 1e-3);
    float yellowness = smoothstep(0.05, 0.6, 1.0 - light.b / (light.g + 1e-3)) * smoothstep(0.3, 0.7, greenness) * fall(0.9, 1.15, greenness);
    light.g *= 1.0 - grade_embers * yellowness * fall(0.25, 1.3, light.r);

    vec3 colour = tone_mapped(light);
    colour = mix(12.92 * colour, 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, colour));
    // Grain, which is also the dither. Black stays black.
    vec4 grain = random_at(gl_FragCoord.xy + 255.0 * random_at(vec2(time * 24.0, 7.0)).xy);
    return vec4(colour + (grain.r - grain.b) * min(0.009, 0.3 * brightest(colour)), 1.0);
}

#endif
