// Tumbleweed (WOOD) and wires (METAL). A strand is never thinner than a pixel; a wire fades instead.
// Uses: lots desert_air
#ifdef VERTEX

const float RADIUS = 0.014;

void shape() {
    float radius = max(RADIUS, 0.55 * pixel_size(v_position)), opacity = 1.0;
    v_position += v_normal * (radius - RADIUS);
    if (v_surface == METAL) {
        // The poles by the building site wait for the street, and so must the wires that end on them.
        bool has_poles = in_street > 0.0 || transform[3].z < 0.0 || abs(transform[3].x) > 50.0;
        opacity = float(has_poles) * min(0.8, 1.5 * RADIUS / radius) * smoothstep(6.0, 16.0, distance(v_position, eye));
    } else {
        v_position.x += 1.4 * surge();
    }
    Surface it = lit_surface(v_colour.rgb, normalize(v_normal + 0.5 * sun), 0.0);
    it.through = 0.4;
    v_colour = vec4(seen(it), 1.0) * opacity;
}

#else

bool is_cut() { return false; }

Surface surface() {
    Surface it = lit_at_corners(v_colour.rgb);
    it.opacity = v_colour.a;
    return it;
}

#endif
