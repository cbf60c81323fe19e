// The pieces of an exhibit, and its board. v_first is a piece's size in cells and its shape, and
// v_second its corner on the board and whether it goes without an outline. Its glow is its heat.
uniform vec3 rules;
uniform vec3 outline;
uniform vec3 accent;
// In metres.
uniform float cell_size;
uniform float grain;
uniform float shine;

#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// How much of a line `width` cells wide covers a pixel that is `gap` cells from its middle.
float line(float gap, float width, float blur) { return fall(width - blur, width + blur, gap) * min(1.0, 2.0 * width / blur); }

Surface surface() {
    bool is_board = v_first.w < 0.5, is_triangle = v_first.w > 1.5, is_lid = v_local.y > 0.999;
    vec3 within = v_local * v_first.xyz, to_edge = min(within, v_first.xyz - within);
    vec2 cell = v_second.xy + within.xz;
    float blur = 0.7 * pixel_size(v_position) / cell_size;

    // On a face, the nearest edge is the second nearest of the box's three sides.
    float gap = max(min(to_edge.x, to_edge.y), min(max(to_edge.x, to_edge.y), to_edge.z));
    vec3 corners = vec3(v_local.xz, 1.0 - v_local.x - v_local.z);
    vec3 pixels = corners / max(fwidth(corners), 1e-6);
    float edge = is_triangle ? fall(0.3, 0.8 + screen.y / 900.0, min(pixels.x, min(pixels.y, pixels.z))) : line(gap, 0.06 + 0.3 * blur, blur);

    // A lamp at the viewer's left shoulder, and shade where a side meets the board.
    vec3 normal = facing_normal(), lamp = normalize(eye_up - 0.6 * eye_right - 0.7 * eye_forward);
    float lit = is_lid ? 1.0 : (0.3 + 0.45 * saturate(dot(normal, lamp))) * mix(0.45, 1.0, v_local.y);
    vec3 colour = v_colour.rgb * lit * (1.0 + grain * (fractal(cell * 0.45 + within.y) - 0.5));
    if (is_board) {
        vec2 fine = abs(fract(cell + 0.5) - 0.5), bold = 8.0 * abs(fract(cell / 8.0 + 0.5) - 0.5);
        float ruled = max(0.45 * line(min(fine.x, fine.y), 0.035, blur), line(min(bold.x, bold.y), 0.06, blur));
        colour = mix(colour, rules, is_lid ? max(ruled, line(gap, 0.25, blur)) : 0.35);
    } else {
        float glint = power(dot(reflect(normalize(v_position - eye), normal), lamp), 6.0);
        colour += shine * (0.35 * glint + 0.4 * fall(0.1, 0.4, gap) * float(is_lid && !is_triangle)) * (v_colour.rgb + 0.15);
        colour = mix(mix(colour, outline, edge * (1.0 - v_second.z)), accent * (0.5 + lit), v_colour.a);
    }
    Surface it = glowing_surface(colour, 1.0);
    it.fog.a = 0.0;
    return it;
}

#endif
