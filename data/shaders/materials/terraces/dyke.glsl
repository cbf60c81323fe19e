// Dry-stone dykes, which heave up out of the ground. A vertex lies on the ground; its data holds the
// moment at which it is laid, and its share of the height.
// Uses: terraces_dawn terraces_crowd
uniform float moment;
uniform float dyke_height;

#ifdef VERTEX

void shape() {
    float age = (moment - a_data.x) * 60.0, risen = smoothstep(0.0, 1.0, age) + 0.5 * smoothstep(0.0, 1.0, age) * fall(0.6, 2.6, age);
    float uneven = 0.8 + 0.4 * value_noise(a_position.xz * 1.7);
    v_position.y += (a_data.y * uneven * risen * dyke_height - 0.1) + 0.06 * min(risen, 1.0);
    v_data.z = age;
    join_the_crowd();
}

#else

bool is_cut() { return v_data.z < 0.0; }

Surface surface() {
    vec3 normal = facing_normal(), place = v_position * vec3(6.0, 11.0, 6.0);
    float close = fall(0.03, 0.1, pixel_size(v_position));
    place += 0.7 * value_noise(v_position.xz * 5.0);
    vec2 in_course = GOLDEN_TURN * place.xz + floor(place.y) * vec2(17.5, 31.5);
    vec4 stone = random_at(in_course);
    vec3 from_middle = abs(fract(vec3(in_course, place.y)) - 0.5);
    float joint = smoothstep(0.36, 0.5, brightest(from_middle));
    vec3 albedo = v_colour.rgb * mix(0.8, (0.55 + 0.75 * stone.r) * (1.0 - 0.7 * joint), close) * (0.55 + 0.45 * v_data.y);
    float grown_over = smoothstep(0.3, 0.7, value_noise(v_position.xz * 4.3) + 0.5 * (0.6 - v_data.y)) * smoothstep(1.0, 9.0, v_data.z);
    Surface it = crowded_surface(mix(albedo, forest * 0.9, 0.85 * grown_over), normalize(normal + 0.5 * close * (stone.gba - 0.5)), 0.15);
    // Fresh stone catches the light, so that the eye finds where the work is.
    it.emission = albedo * haze * (0.1 + 1.5 * v_data.y * v_data.y) * exp(-0.3 * v_data.z);
    return it;
}

#endif
