// A block under examination. v_first.x is how closely it is being looked at.
// Uses: masonry
uniform vec3 scanner;
uniform float scanner_height;
uniform vec3 backlight;

#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec3 normal = facing_normal(), albedo = v_colour.rgb;
    lay_masonry(albedo, normal);
    albedo *= 0.6 + 0.25 * fractal(v_local * 1.3);
    float blur = pixel_size(v_position), attention = v_first.x;
    float rim = pow(1.0 - saturate(dot(facing_normal(), normalize(eye - v_position))), 2.5);
    vec3 glow = albedo * v_colour.a + backlight * (rim + 0.25 * saturate(-normal.y));

    // A plane of light climbs through the ranks, and leaves contour lines that fade behind it.
    float below = scanner_height - v_position.y;
    float contour = fall(0.004, 0.012 + blur, abs(fract(v_position.y * 7.0) - 0.5) / 7.0) * 0.025 / (0.025 + blur);
    float scan = 4.0 * fall(0.015, 0.04 + blur, abs(below)) + step(0.0, below) * exp(-1.4 * abs(below)) * (0.15 + 1.6 * contour);

    vec2 gap = abs(fract(v_local.xz * 4.0) - 0.5) / 4.0;
    float graph = fall(0.004, 0.012 + blur, min(gap.x, gap.y)) * 0.03 / (0.03 + blur);
    float dimmed = 1.0 - 0.6 * attention;
    Surface it = lit_surface(albedo * dimmed, normal, 0.3);
    it.emission = glow * dimmed + scanner * (scan + attention * (0.12 + 2.0 * graph + 3.0 * rim));
    return it;
}

#endif
