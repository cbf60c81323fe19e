// Dry grass, which the gusts flatten. Each square's blades gather into a few tufts.
// v_first.x is the distance at which they have shrunk away.
// Uses: lots desert_air
#ifdef VERTEX

void shape() {
    vec2 cell = floor(a_data.xy * 0.75 + 1.5), spread = fract(a_data.xy * 0.75 + 1.5) - 0.5;
    vec4 luck = random_at(cell + transform[3].xz * 0.75 + 17.0 * floor(v_first.x));
    vec2 within = (cell - 1.5 + luck.rb) / 0.75;
    vec3 root = transform * vec4(within.x, 0.0, within.y, 1.0), outwards = vec3(spread.x, 0.0, spread.y);
    vec2 lot = on_lot(root.xz);
    float wild = smoothstep(-2.2, -0.4, max(abs(lot.x), abs(lot.y)) - lot_reach);
    float size = fall(0.6, 1.0, distance(root, eye) / v_first.x) * step(luck.a, mix(0.012, 0.16, wild));
    size *= float(v_surface == LEAF) * step(lot.y, lot_reach + 0.6) * step(length(spread), 0.5);
    size *= step(1.3, abs(lot.x)) * step(2.8, distance(vec2(abs(lot.x), lot.y), vec2(7.5, 9.2)));

    float tip = a_position.y, height = (0.2 + 0.35 * a_data.z) * mix(0.6, 0.8 + 0.6 * luck.r, wild);
    vec3 blade = mat3(transform) * a_position * max(0.6, 22.0 * pixel_size(root));
    vec3 lean = vec3(0.1 + gust() * (0.6 + 0.15 * sin(9.0 * time + 40.0 * a_data.z)), 1.0, 0.0) + 1.7 * outwards;
    v_position = root + (0.3 * outwards + (tip > 0.5 ? normalize(lean) * height : blade)) * size;
    if (size > 0.0) {
        vec3 straw = mix(vec3(0.62, 0.46, 0.18), vec3(0.36, 0.4, 0.2), luck.b);
        v_normal = normalize(vec3(0.0, 1.0, 0.0) + outwards);
        v_colour.rgb = seen(turf(straw * mix(0.5, 1.35, tip), 0.45));
    }
}

#else

bool is_cut() { return false; }

Surface surface() { return lit_at_corners(v_colour.rgb); }

#endif
