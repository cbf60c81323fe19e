// The sheet behind the neurons, foxed with age.
// Uses: paper_studio paper_plate

#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = on_plate(normalize(v_position - eye));
    float grain = tooth(place, length(fwidth(place)) * 0.7 + 1e-7);
    float foxing = smoothstep(0.72, 0.95, fractal(place * 26.0)) * smoothstep(0.4, 0.8, value_noise(place * 4.0));
    vec3 colour = plate_paper(place) * (1.0 + 0.11 * grain) * mix(vec3(1.0), vec3(0.7, 0.45, 0.22), foxing);
    return lit_at_corners(colour * plate_light(place));
}

#endif
