// A block under examination. settings[0]: the scanner's colour and its height. settings[1]: the
// colour of the light from behind. v_first.x is how closely this block is being looked at.
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

vec4 shade() {
    vec3 normal = facing_normal(), albedo = v_colour.rgb;
    lay_masonry(albedo, normal);
    albedo *= 0.6 + 0.25 * fractal(v_local * 1.3);
    float blur = pixel_size(v_position), attention = v_first.x;
    float rim = pow(1.0 - saturate(dot(facing_normal(), normalize(eye - v_position))), 2.5);
    vec3 colour = lit(albedo, v_position, normal, 0.3, 0.0) + albedo * v_colour.a;
    colour += settings[1].rgb * (rim + 0.25 * saturate(-normal.y));

    // A plane of light climbs through the ranks, and leaves contour lines that fade behind it.
    float below = settings[0].w - v_position.y;
    float contour = fall(0.004, 0.012 + blur, abs(fract(v_position.y * 7.0) - 0.5) / 7.0) * 0.025 / (0.025 + blur);
    float scan = 4.0 * fall(0.015, 0.04 + blur, abs(below)) + step(0.0, below) * exp(-1.4 * abs(below)) * (0.15 + 1.6 * contour);

    vec2 gap = abs(fract(v_local.xz * 4.0) - 0.5) / 4.0;
    float graph = fall(0.004, 0.012 + blur, min(gap.x, gap.y)) * 0.03 / (0.03 + blur);
    colour = colour * (1.0 - 0.6 * attention) + settings[0].rgb * (scan + attention * (0.12 + 2.0 * graph + 3.0 * rim));
    return vec4(fogged(colour, v_position), 1.0);
}

#endif
