// Dry-stone dykes, which heave up out of the ground. A vertex lies on the ground; its data holds the
// moment at which it is laid, and its share of the height.
// Uses: terraces_dawn
uniform float moment;
uniform float dyke_height;

#ifdef VERTEX

void shape() {
    float age = (moment - a_data.x) * 60.0, risen = smoothstep(0.0, 1.0, age) + 0.5 * smoothstep(0.0, 1.0, age) * fall(0.6, 2.6, age);
    float uneven = 0.8 + 0.4 * value_noise(a_position.xz * 1.7);
    v_position.y += (a_data.y * uneven * risen * dyke_height - 0.1) + 0.06 * min(risen, 1.0);
    v_data.z = age;
}

#else

bool is_cut() { return v_data.z < 0.0; }

Surface surface() {
    vec3 normal = facing_normal(), place = v_position * vec3(22.0, 40.0, 22.0);
    float close = fall(0.012, 0.04, pixel_size(v_position));
    vec4 stone = random_at(place.xz + floor(place.y) * vec2(17.5, 31.5));
    float joint = fall(0.0, 0.25, fract(place.y)) * (1.0 - saturate(normal.y));
    vec3 albedo = v_colour.rgb * (1.0 + close * (0.4 * stone.r - 0.2 - 0.3 * joint));
    float grown_over = smoothstep(0.3, 0.7, value_noise(v_position.xz * 4.3) + 0.5 * (0.6 - v_data.y)) * smoothstep(1.0, 9.0, v_data.z);
    Surface it = outdoor_surface(mix(albedo, forest * 0.9, 0.85 * grown_over), normalize(normal + 0.5 * close * (stone.gba - 0.5)), 0.15);
    // Fresh stone catches the light, so that the eye finds where the work is.
    it.emission = albedo * haze * (0.3 + 2.0 * v_data.y * v_data.y) * exp(-0.3 * v_data.z);
    return it;
}

#endif
