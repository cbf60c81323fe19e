// Thin white things: a chimney's smoke (FABRIC), and the scratches that a sliding thing leaves in the ice.
#ifdef VERTEX

void shape() {
    if (v_surface != FABRIC) {
        // Marks overlap, so each is drawn a little nearer to the eye than the last.
        v_position = mix(v_position, eye, 4e-5 * float(gl_InstanceID & 255));
        return;
    }
    float risen = a_position.y;
    v_position += vec3(0.028 * risen + 0.05 * sin(0.6 * risen - 0.9 * time + transform[3].x), 0.0, 0.04 * cos(0.5 * risen - 0.7 * time)) * risen;
}

#else

// A mark fades into the next. Its scratches fade to their mean before they are thinner than a pixel.
float scratches() {
    float across = v_local.x, sharp = fall(0.012, 0.06, fwidth(across));
    float grooves = mix(0.25, smoothstep(0.55, 0.8, value_noise(vec2(across * 36.0 + 30.0, 4.0))), sharp);
    float banks = fall(0.0, 0.07, abs(abs(across) - 0.38));
    float crumbs = mix(0.5, value_noise(v_position.xz * 22.0), fall(0.008, 0.03, pixel_size(v_position)));
    float shavings = 0.06 + 0.45 * grooves * value_noise(v_position.xz * 1.5 + 9.0 * across) + 0.7 * banks * crumbs;
    return shavings * fall(0.42, 0.5, abs(across)) * saturate(1.0 - abs(v_local.z));
}

float smoke() {
    float thickness = square(dot(facing_normal(), normalize(eye - v_position)));
    float billows = value_noise(v_position * 0.6 - vec3(0.0, 0.7 * time, 0.0));
    return thickness * (0.2 + 0.5 * billows) * fall(1.0, 12.0, v_local.y);
}

bool is_cut() { return false; }

Surface surface() {
    float of_scratches = scratches(), opacity = v_surface == FABRIC ? smoke() : of_scratches;
    return glowing_surface(v_colour.rgb * (fill + 0.12 * sunlight) * opacity, opacity);
}

#endif
