// An arm in a striped sleeve and a white glove, as a cartoon has them.
// Uses: knots
uniform vec3 stripe;

#ifdef VERTEX

void shape() { bend_between_knots(); }

#else

// Where the cuff starts and ends, as shares of the way from the root to the fingertips.
const vec2 CUFF = vec2(0.725, 0.755);

bool is_cut() { return false; }

Surface surface() {
    float facing = min(abs(dot(facing_normal(), normalize(eye - v_position))), 1.0);
    float blur = fwidth(SHARE) + 1e-4;
    float cuffed = smoothstep(-blur, blur, SHARE - CUFF.x), gloved = smoothstep(-blur, blur, SHARE - CUFF.y);
    float band = smoothstep(-1.0, 1.0, (abs(fract(SHARE * 16.0) - 0.5) - 0.36) / (16.0 * blur));
    vec3 sleeve = mix(v_colour.rgb * 0.7, stripe, max(0.8 * band, cuffed));
    vec3 albedo = mix(sleeve, vec3(0.92, 0.9, 0.86), gloved);
    // A dark edge parts finger from finger, and the hand from a pale wall.
    albedo *= mix(0.12, 1.0, smoothstep(0.22, 0.42, facing));
    Surface it = lit_surface(albedo, facing_normal(), 0.35);
    it.emission = albedo * (0.1 + 0.22 * gloved);
    return it;
}

#endif
