// A quad of added light. v_first.x is how it fades: 0 not at all, 1 along its length, 2 also softly
// to its sides, 3 from its middle. v_first.y is how much narrower it is at its foot.
#ifdef VERTEX

void shape() {}

#else

// Light has no surface for the lens to focus on.
#ifdef SHAPE_ONLY
bool is_cut() { return true; }
#else
bool is_cut() { return false; }
#endif

Surface surface() {
    float along = saturate(v_local.z * 0.5 + 0.5);
    float across = abs(v_local.x) / (1.0 - v_first.y * (1.0 - along));
    float light = 1.0;
    if (v_first.x > 2.0) {
        light = pow(saturate(1.0 - length(v_local.xz)), 3.0);
    } else if (v_first.x > 0.0) {
        float softness = v_first.x > 1.0 ? 1.0 : 0.08 + along;
        light = pow(1.0 - along, 2.5) * square(fall(1.0 - softness, 1.0, across));
        if (v_first.x > 1.0) light *= 1.3 * smoothstep(0.0, 0.1, along);
    }
    Surface it = glowing_surface(v_colour.rgb * light, 0.0);
    it.fog.a *= 0.6;
    return it;
}

#endif
