// Lawns and fields (PLASTER), pavement (STONE), the road (ASPHALT), blades of grass (LEAF) and
// flowers (FABRIC). For grass, v_first.x is the distance at which it has shrunk away.
uniform float lot_pitch;
// Half the side of a lot.
uniform float lot_reach;
// The z of its middle.
uniform float road;
uniform float half_road;

// A place in the frame of the nearest lot: its front is to +y, whichever row it is in.
vec2 on_lot(vec2 place) {
    float x = place.x + (place.y > road ? 0.0 : 0.5 * lot_pitch);
    return vec2(mod(x, lot_pitch) - 0.5 * lot_pitch, road - abs(place.y - road));
}

// 1 on a lot's lawn, and 0 in the rough grass around it.
float mown(vec2 lot) { return fall(-0.6, -0.1, max(abs(lot.x), abs(lot.y)) - lot_reach); }

// `blur` is the size of a pixel in metres.
vec3 grass_colour(vec2 place, float blur) {
    vec2 lot = on_lot(place);
    float patches = fractal(place * 0.09), tufts = value_noise(place * 1.1);
    vec3 colour = mix(vec3(0.085, 0.2, 0.04), vec3(0.24, 0.34, 0.055), smoothstep(0.2, 0.8, patches));
    float wobble = 0.12 * (value_noise(place * 0.5) - 0.5);
    float stripe = clamp(sin((lot.x + wobble) * TAU / 4.0) / (0.2 + 1.5 * blur), -1.0, 1.0) * fall(0.6, 2.0, blur);
    vec3 lawn = mix(colour, vec3(0.15, 0.29, 0.05), 0.5) * (1.0 + stripe * vec3(0.17, 0.12, 0.1));
    return mix(colour * (0.8 + 0.3 * tufts), lawn * (0.93 + 0.14 * tufts), mown(lot));
}

#ifdef VERTEX

void shape() {
    if (v_surface != LEAF && v_surface != FABRIC) return;
    vec3 root = transform * vec4(a_data.x, 0.0, a_data.y, 1.0);
    vec2 lot = on_lot(root.xz);
    float lawn = mown(lot), clump = value_noise(root.xz * 0.7);
    float size = fall(0.55, 1.0, distance(root, eye) / v_first.x);
    // Nothing grows through the pavement, and little between the stepping stones.
    size *= step(lot.y, lot_reach + 0.42) * (abs(lot.x) < 0.75 && lot.y > 5.5 ? 0.3 : 1.0);
    float height = mix(0.2 + 0.36 * clump, 0.075 + 0.07 * clump, lawn) * (0.6 + 0.7 * a_data.z);

    vec3 offset = mat3(transform) * a_position;
    float tip = a_position.y;
    if (v_surface == FABRIC) {
        size *= step(mix(0.35, 0.62, lawn), value_noise(root.xz * 0.23 + 31.0));
        // The dog has dug up those in its yard. The others nestle in the grass, and half face the lens.
        size *= step(2.4, distance(vec2(abs(lot.x), lot.y), vec2(7.5, 9.2)));
        vec3 tilt = normalize(eye_up + 1.1 * vec3(eye_forward.x, 0.0, eye_forward.z));
        offset = (eye_right * a_normal.x - tilt * a_normal.z) * 0.07 * mix(1.3, 0.75, lawn) + vec3(0.0, 0.8 * height, 0.0);
        v_data.xy = a_normal.xz * 1.42;
    } else {
        // A blade is never much thinner than a pixel, or it would sparkle.
        float width = max(mix(1.3, 0.8, lawn), 25.0 * pixel_size(root));
        offset *= tip > 0.5 ? vec3(5.0, 1.0, 5.0) * height : vec3(width);
        v_colour.rgb = grass_colour(root.xz, 0.0) * mix(vec3(0.82), vec3(1.4, 1.25, 1.1) + 0.25 * a_data.z, tip);
    }
    v_position = root + (offset + wind(root) * 0.4 * height * tip) * size;
    v_normal = normalize(vec3(0.0, 1.0, 0.0) + (v_surface == LEAF ? 0.2 : 0.0) * v_normal);
}

#else

// A flower is a square with six petals cut out of it, while it is large enough to show them.
bool is_cut() {
    if (v_surface != FABRIC || pixel_size(v_position) > 0.016) return false;
    return length(v_data.xy) > 0.5 + 0.5 * sqrt(abs(sin(3.0 * atan(v_data.y, v_data.x + 1e-6))));
}

// 1 within `half_width` of zero, fading where it is thinner than a pixel.
float band(float x, float half_width, float blur) {
    return saturate((half_width - abs(x)) / blur + 0.5) * min(1.0, 2.0 * half_width / blur);
}

// Beyond the gardens, a patchwork of fields with dark headlands.
vec3 fields(vec2 place, vec3 meadow) {
    vec2 warped = mat2(0.94, 0.34, -0.34, 0.94) * place / vec2(64.0, 46.0) + 0.5 * value_noise(place * 0.012);
    warped.x += 0.5 * floor(warped.y);
    vec4 field = random_at(warped);
    vec3 crop = mix(vec3(0.09, 0.2, 0.05), vec3(0.27, 0.36, 0.07), field.r);
    crop = mix(crop, vec3(0.5, 0.4, 0.11), step(0.76, field.b));
    vec2 edge = abs(fract(warped) - 0.5);
    crop *= 1.0 - 0.45 * smoothstep(0.455, 0.49, max(edge.x, edge.y));
    return mix(meadow, mix(crop, meadow, 0.25), smoothstep(55.0, 75.0, abs(place.y - road)));
}

vec3 pavement(vec2 place, float blur, float grit) {
    float from_kerb = abs(place.y - road) - half_road - 0.3;
    vec2 slab = vec2(place.x, from_kerb / 0.69);
    slab.x += 0.5 * floor(slab.y);
    vec2 gap = abs(fract(slab + 0.5) - 0.5);
    float joint = max(band(gap.x, 0.018, blur), from_kerb > -0.1 ? band(gap.y, 0.026, blur / 0.69) : 0.0);
    vec3 stone = from_kerb < 0.0 ? vec3(0.52, 0.5, 0.46) : vec3(0.46, 0.39, 0.31);
    stone *= 0.8 + 0.24 * mix(random_at(slab).r, 0.5, saturate(blur * 2.0)) + 0.2 * fractal(place * 0.8) + 0.14 * grit;
    return mix(stone, vec3(0.13, 0.14, 0.07), 0.75 * joint);
}

vec3 asphalt(vec2 place, vec2 blur, float grit) {
    float across = abs(place.y - road), wear = fractal(place * vec2(0.1, 0.55));
    float tracks = square(sin((across - 0.25) * 1.95));
    vec3 colour = vec3(0.115, 0.112, 0.125) * (0.72 + 0.45 * wear + 0.14 * tracks + 0.35 * grit);
    colour = mix(colour, vec3(0.17, 0.145, 0.11), smoothstep(-0.7, 0.0, across - half_road) * wear);
    float tar = band(fractal(place * 0.16) - 0.5, 0.0025, 0.1 * length(blur)) * smoothstep(0.55, 0.7, value_noise(place * 0.11));
    float dash = band(across, 0.085, blur.y) * band(mod(place.x, 5.2) - 2.6, 1.2, blur.x);
    return mix(colour * (1.0 - 0.5 * tar), vec3(0.72, 0.69, 0.6), dash * (0.6 + 0.4 * value_noise(place * 5.0)));
}

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5;
    vec3 normal = normalize(v_normal), albedo = v_colour.rgb;
    float close = fall(0.02, 0.12, max(blur.x, blur.y)), grit = (value_noise(place * 24.0) - 0.5) * close;
    float gloss = 0.0, through = 0.0;
    if (v_surface == STONE) {
        albedo = pavement(place, max(blur.x, blur.y), grit);
    } else if (v_surface == ASPHALT) {
        albedo = asphalt(place, blur, grit);
        gloss = 0.3;
    } else {
        if (v_surface == PLASTER) {
            float nap = (value_noise(place * 6.0) - 0.5) * fall(0.08, 0.4, max(blur.x, blur.y));
            albedo = fields(place, grass_colour(place, blur.x)) * (1.0 + 0.3 * grit + 0.22 * nap);
        } else if (v_surface == FABRIC) {
            albedo = mix(vec3(0.9, 0.5, 0.03), albedo, smoothstep(0.26, 0.34, length(v_data.xy)));
        }
        // Grass stands up, so it catches a low sun that level ground would not.
        normal = normalize(normal + 0.3 * sun);
        through = v_surface == PLASTER ? 0.2 : 0.45;
    }
    Surface it = lit_surface(albedo, normal, gloss);
    it.through = through;
    return it;
}

#endif
