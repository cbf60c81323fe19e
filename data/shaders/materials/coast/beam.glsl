// A lighthouse's beam: a cone along x that adds light, most where it is seen through its middle.
// Uses: lots
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    float thickness = square(dot(normalize(v_normal), normalize(eye - v_position)));
    float strength = square(fall(-20.0, 70.0, abs(v_local.x))) * lamps_lit * (0.5 + 0.4 * mood.y);
    return glowing_surface(v_colour.rgb * thickness * thickness * strength, 0.0);
}

#endif
