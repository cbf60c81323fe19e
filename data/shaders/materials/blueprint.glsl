// The house as drawn: bright rods, and faces of graph paper.
// It exists up to here.
uniform float drawn_height;

VARYING vec3 v_own_normal;

#ifdef VERTEX

void shape() { v_own_normal = a_normal; }

#else

bool is_cut() { return v_local.y > drawn_height; }

Surface surface() {
    vec3 place = v_local * 2.0, blur = fwidth(place) + 1e-4;
    vec3 lines = (1.0 - smoothstep(vec3(0.0), 0.02 + blur, abs(fract(place + 0.25) - 0.5))) * step(abs(v_own_normal), vec3(0.95));
    float paper = 0.07 + 0.3 * brightest(lines * 0.04 / (0.04 + blur));
    float pen = exp(-5.0 * abs(drawn_height - v_local.y));
    float cover = mix(paper + 0.4 * pen, 0.8, v_data.x) * v_colour.a;
    return glowing_surface(v_colour.rgb * mix(1.1 + 3.0 * pen, 2.2, v_data.x) * cover, cover);
}

#endif
