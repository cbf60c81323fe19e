// A slab cut from thick card: a washed face, an inked chamfer, and white sides that are hatched in the shade.
// v_first: how much of its face is painted, its size in metres for each of its own, a number of its own,
// and how far it is only a drawing, in white on the colour of its instance.
// v_second.rgb is the paint. A slab's vertices carry its own coordinates, and 1 on its faces.
// Uses: paper_studio

#ifdef VERTEX

// The colour of the instance alone, without that of the block.
void shape() { v_colour.rgb /= max(a_colour, 1e-3); }

#else

// While it is being painted, only the paint is there.
float inside_paint() { return 2.6 * v_first.x - 1.15 + v_data.z + 0.25 * v_data.x - 0.35 * fractal(v_data.xz * 4.0) + 99.0 * step(1.0, v_first.x); }

bool is_cut() { return inside_paint() < 0.0; }

Surface surface() {
    vec3 normal = facing_normal();
    float blur = pixel_size(v_position) / v_first.y, is_face = step(0.62, v_data.w);
    vec2 place = v_data.xz + (1.0 - is_face) * v_data.y;
    float grain = tooth(place, blur);
    vec3 wash = watercolour(v_second.rgb, place * 3.4 + 9.0 * v_first.z, max(inside_paint(), 0.0), grain);
    vec3 albedo = paper * (1.0 + 0.05 * grain) * mix(vec3(1.0), wash, is_face);
    float shade = hatching(place.x + 0.6 * place.y + v_data.y, mix(0.3, 0.1, is_face) * fall(-0.35, 0.25, dot(normal, sun)));
    float chamfer = smoothstep(0.1, 0.16, v_data.w) * (1.0 - is_face);
    albedo = mix(albedo, ink, max(chamfer, 0.6 * shade));
    float ruled = hatching(place.x + place.y, mix(0.6, 0.14, is_face));
    Surface it = desk_surface(mix(albedo, mix(v_colour.rgb, paper, max(chamfer, 0.1 + 0.7 * ruled)), v_first.w), normal, 0.0);
    it.emission = it.albedo * GLOW_OF_CARD;
    return it;
}

#endif
