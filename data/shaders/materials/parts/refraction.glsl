// For a batch that `refracts`.
#ifdef FRAGMENT

// The scene without such batches.
uniform sampler2D second_picture;

// What lies `depth` metres along a ray that is bent on its way into glass of this index. A ray that
// leaves the picture is folded back into it.
vec3 refracted(vec3 normal, float index, float depth) {
    vec3 bent = refract(normalize(v_position - eye), normal, 1.0 / index);
    vec4 clip = view_projection * vec4(v_position + bent * depth, 1.0);
    vec2 place = clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5;
    return textureLod(second_picture, 1.0 - abs(1.0 - mod(place, 2.0)), 0.0).rgb;
}

#endif
