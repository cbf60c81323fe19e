// Thin white things: a chimney's smoke (FABRIC), and the scratches that a sliding thing leaves in the ice.
#ifdef VERTEX

void shape() {
    if (v_surface != FABRIC) return;
    float risen = a_position.y;
    v_position += vec3(0.028 * risen + 0.05 * sin(0.6 * risen - 0.9 * time + transform[3].x), 0.0, 0.04 * cos(0.5 * risen - 0.7 * time)) * risen;
}

#else

// A mark is a metre square. Its scratches fade to their mean before they are thinner than a pixel.
float scratches() {
    float across = v_local.x, sharp = fall(0.03, 0.12, fwidth(across));
    float grooves = mix(0.35, smoothstep(0.4, 0.75, value_noise(vec2(across * 11.0 + 30.0, 4.0))), sharp);
    float banks = fall(0.0, 0.1, abs(abs(across) - 0.38));
    return saturate(0.12 + 0.28 * grooves + 0.35 * banks) * fall(0.42, 0.5, abs(across)) * (0.3 + 0.7 * value_noise(v_position.xz * 1.5));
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
