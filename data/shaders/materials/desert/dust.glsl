// What the wind carries: streaks of grit, low veils of dust, and a dust devil out on the plain.
// Uses: lots desert_air

VARYING vec2 v_corner;

#ifdef VERTEX

// The shares of the specks that are veils, and veils or the devil.
const float VEILS = 0.05, DEVIL = 0.13;

// A box keeps ahead of the camera and the dust wraps round in it. Gives a place, and 0 at the box's sides.
vec4 adrift(float span, float speed, float height) {
    vec2 middle = eye.xz + eye_forward.xz * 0.42 * span;
    vec2 within = fract(a_data.xy + (vec2(speed * blown(), 0.0) - middle) / span) - 0.5;
    vec2 place = middle + within * span;
    return vec4(place.x, height, place.y, fall(0.36, 0.5, max(abs(within.x), abs(within.y))));
}

void shape() {
    float own = fract(a_data.w * 173.0), opacity;
    vec4 speck;
    // Half its length along the wind, and its radius.
    vec2 size;
    if (a_data.w < VEILS) {
        size = vec2(6.0, 0.55 + 1.1 * mood.y) * (0.7 + own);
        speck = adrift(110.0, 7.0 + 4.0 * own, size.y * (0.8 + 2.0 * mood.y * square(a_data.z)));
        opacity = 0.42 * mood.z * (0.3 + 0.7 * gust()) * smoothstep(9.0, 26.0, distance(speck.xyz, eye));
        // The house stays in the clear.
        opacity *= mix(0.3, 1.0, smoothstep(0.9, 1.4, distance(speck.xyz, eye) / focus));
    } else if (a_data.w < DEVIL) {
        float height = fract(a_data.z + 0.07 * time), angle = TAU * a_data.x + 2.6 * time, radius = 0.6 + 3.0 * height * height;
        float along = mod(2.2 * time - eye.x + 9.0 * height * height + 1.5 * sin(7.0 * height - time), 260.0) - 130.0;
        speck = vec4(eye.x + along + 0.6 * radius * cos(angle), 34.0 * height, -72.0 + radius * sin(angle), fall(90.0, 125.0, abs(along)));
        size = vec2(0.0, 0.9 + radius);
        opacity = 0.16 * mood.x * smoothstep(0.0, 0.03, height) * fall(0.1, 1.0, height);
    } else {
        speck = adrift(34.0, 9.0 + 6.0 * own, 0.1 + (2.5 + 8.0 * mood.y) * square(a_data.z));
        speck.y += 0.15 * (1.0 + sin(0.6 * speck.x + 50.0 * own));
        float radius = max(0.011, pixel_size(speck.xyz));
        size = vec2(0.12 + 0.6 * gust() * (0.4 + own), radius);
        opacity = 0.011 / radius * smoothstep(0.0, 0.3, mood.z * (0.15 + gust()) - own) * smoothstep(2.0, 6.0, distance(speck.xyz, eye));
    }
    opacity *= speck.w;
    // It is an ellipse, along the wind as the camera sees that.
    vec3 view = normalize(speck.xyz - eye), wind_seen = vec3(1.0, 0.0, 0.0) - view * view.x;
    vec3 along = normalize(wind_seen + 1e-3 * eye_right), across = cross(view, along);
    vec3 offset = along * a_position.x * (size.y + size.x * length(wind_seen)) + across * a_position.y * size.y;
    v_position = speck.xyz + offset * step(0.012, opacity);
    v_corner = a_position.xy;
    vec3 light = sunlight * (0.24 + 0.2 * square(saturate(dot(view, sun)))) + fill;
    v_colour = vec4(vec3(0.68, 0.43, 0.24) * light, opacity);
}

#else

bool is_cut() { return false; }

Surface surface() {
    float opacity = v_colour.a * square(saturate(1.0 - dot(v_corner, v_corner))) * smoothstep(0.0, 0.25, v_position.y);
    Surface it = lit_at_corners(v_colour.rgb * opacity);
    it.opacity = opacity;
    return it;
}

#endif
