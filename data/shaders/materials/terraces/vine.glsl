// A vine: strands of bark twisted together, green towards the tip. Sap shines in it behind a spike.
// Uses: knots terraces_dawn
#ifdef VERTEX

void shape() { bend_between_knots(); }

#else

bool is_cut() { return false; }

Surface surface() {
    float twist = v_local.y * 4.0 + SHARE * 14.0, close = fall(0.2, 0.6, fwidth(twist));
    float strand = mix(0.7, abs(sin(0.5 * TAU * twist)), close);
    float fibres = value_noise(vec2(twist * 7.0, SHARE * 30.0));
    vec3 albedo = v_colour.rgb * (0.3 + 0.9 * strand + 0.5 * close * fibres);
    Surface it = outdoor_surface(albedo, facing_normal(), 0.25);
    it.emission = albedo * 0.1 + blossom * spike(SPIKE_AGE, 0.16) * 3.0 * square(fall(0.0, 0.85, strand));
    return it;
}

#endif
