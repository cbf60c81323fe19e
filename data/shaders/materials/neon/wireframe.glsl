// The edges of `City::shards`, as added light.
VARYING vec3 v_corners;

#ifdef VERTEX

void shape() {
    v_corners = vec3(equal(vec3(a_data.w), vec3(0.0, 1.0, 2.0)));
    // Far enough in front of the solid to clear its stair steps.
    v_position += normalize(eye - v_position) * 0.16 * step(1e-6, length(transform[0]));
}

#else

bool is_cut() { return false; }

Surface surface() {
    vec3 pixels = v_corners / max(fwidth(v_corners), 1e-6);
    float width = screen.y / 900.0;
    float line = fall(0.3 * width, 0.3 * width + 1.0, min(pixels.x, min(pixels.y, pixels.z))) * min(width, 1.0);
    return glowing_surface(v_colour.rgb * v_colour.a * line, 0.0);
}

#endif
