// A dancer of light. v_first holds the colour of the rim and how much of the dancer has gathered.
// v_second holds the colour of its depths.
// Uses: bones
uniform vec3 accent;
uniform vec3 pale;
// From 0 to 1, over each pulse.
uniform float beat;

#ifdef VERTEX

void shape() {
    follow_bones();
}

#else

// Above 0 where the sparks have landed. They fill it from the feet up; see neon/dancers/sparks.rs.
float gathered() {
    return v_first.w * 1.1 - 0.72 * v_local.y / 1.85 - 0.3 * fractal(v_local * 22.0);
}

bool is_cut() { return v_first.w < 1.0 && gathered() < 0.0; }

Surface surface() {
    vec3 normal = facing_normal(), view = normalize(eye - v_position);
    float edge = 1.0 - saturate(dot(normal, view));
    vec3 heart = v_local - vec3(0.0, 1.38, 0.0);
    float from_heart = length(heart);

    // Dark glass at the toes and white heat at the heart, with a rim that is brighter on one side.
    float heat = exp(-square(from_heart) * 2.6);
    float key = saturate(dot(normal, normalize(eye_up - 0.8 * eye_right - 0.2 * eye_forward)) * 0.5 + 0.5);
    vec3 light = v_second.rgb * 0.3 + v_colour.rgb * (0.14 + 0.4 * heat) * key;
    light += mix(v_first.rgb, pale, 0.55) * (square(edge) * (1.2 + 1.9 * key) + 0.5 * heat * key * key * key);

    // Stars drift up inside it, and flare as a pulse passes from the heart to the fingers and toes.
    float pulse = exp(-square((from_heart - 1.7 * beat) * 4.0)) * (1.0 - beat);
    vec3 place = (v_local - vec3(0.0, 0.03 * mod(time, 600.0), 0.0)) * 42.0;
    vec4 star = random_at(floor(place.xy) + floor(place.z) * vec2(37.0, 17.0));
    float blur = 42.0 * pixel_size(v_position), size = 0.08 + 0.16 * star.a * star.a;
    float glint = fall(0.0, size + blur, length(fract(place) - 0.3 - 0.4 * star.rgb)) * square(size / (size + 0.5 * blur));
    light += glint * (pale * 3.5 + accent * 14.0 * pulse) + accent * pulse * edge * 0.9;
    light += accent * exp(-dot(heart.xy, heart.xy) * 260.0) * (0.5 + 1.1 * square(1.0 - beat));

    if (v_first.w < 1.0) light += accent * 3.5 * fall(0.0, 0.06, gathered()) * fall(0.9, 1.0, v_first.w);
    Surface it = lamplit_surface(light, mix(v_colour.rgb, pale, 0.5) * 0.3, normal, 0.7);
    it.fog.a *= 0.4;
    return it;
}

#endif
