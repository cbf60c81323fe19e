// Light on a room's floor, brightest beside its walls. `picture` is `City::cells`.
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    float beside = 1.0 - textureLod(picture, v_local.xz / 1000.0, 0.0).b;
    float light = (0.2 + 0.9 * beside * beside) * (0.6 + 0.8 * fractal(v_local.xz * 0.02));
    // Rings of light spread from the middle of the maze.
    light *= 0.7 + 1.8 * power(0.5 + 0.5 * sin(length(v_position.xz) * 0.24 - time * 1.9), 6.0);
    return glowing_surface(v_colour.rgb * v_colour.a * light, 0.0);
}

#endif
