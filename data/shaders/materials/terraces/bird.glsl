// A crane, one metre across, that flies along z. v_first.x is the phase of its wings, and v_first.y
// how hard it beats them.
// Uses: terraces_dawn
#ifdef VERTEX

void shape() {
    // The beat runs out along the wing, so that the tip trails behind the wrist.
    float out_along = abs(a_position.x), lift = 0.18 + v_first.y * 0.75 * sin(v_first.x - 3.2 * out_along);
    float bent = lift * smoothstep(0.0, 0.12, out_along);
    vec3 place = vec3(a_position.x * cos(bent), a_position.y + out_along * sin(bent) - 0.02 * v_first.y * sin(v_first.x), a_position.z);
    v_position = transform * vec4(place, 1.0);
    v_normal += normalize(transform[0]) * -sign(a_position.x) * bent * a_normal.y;
}

#else

bool is_cut() { return false; }

Surface surface() {
    Surface it = outdoor_surface(v_colour.rgb, facing_normal(), 0.6);
    it.emission = v_colour.rgb * v_colour.a * (haze * 0.5 + 0.5);
    return it;
}

#endif
