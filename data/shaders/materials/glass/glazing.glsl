// The nave's own windows. v_data holds a place in a pattern and which pattern that is; see
// src/sets/worlds/glass/fabric.rs. v_first.x is the sheet's own number.
// Uses: glass_jewels
// The rose lights up petal by petal, up to this share of its circle.
uniform float progress;
// Seconds since it cracked, and how red it has gone, from 0 to 1.
uniform float cracked;
uniform float alarm;
// From 0 to 1 as a wall of loose triangles falls. Their normals then hold their middles.
uniform float shattered;

const int LANCETS = 0, ROSE = 1, ROUNDEL = 2, FOLIAGE = 3, SKY = 4;

// Seconds since its shard came loose, nearly.
flat VARYING float v_loose;

#ifdef VERTEX

void shape() {
    v_loose = 0.0;
    if (shattered == 0.0) return;
    vec3 middle = a_normal;
    vec4 luck = random_at(middle.xy * 9.0 + 300.0);
    v_loose = 4.6 * max(shattered - 0.12 - 0.0095 * distance(middle, vec3(0.0, 9.0, -19.0)) - 0.05 * luck.w, 0.0);
    vec3 thrown = -normalize(middle * vec3(1.0, 0.0, 1.0) + 1e-3) * (1.0 + 2.0 * luck.x) + 3.0 * (luck.xyz - 0.5);
    vec3 corner = tumbled(a_position - middle, normalize(luck.yzw - 0.499), 3.5 * v_loose);
    v_position = middle + (thrown - vec3(0.0, 4.5 * v_loose, 0.0)) * v_loose + corner * fall(0.3, 1.7, v_loose);
}

#else

// What the glazier's drawing says of a place.
struct Drawn {
    float tone;
    float brightness;
    // From the nearest strip of lead.
    float from_lead;
    // Each field of the drawing has its own.
    vec2 field;
};

// Lays a shape over a drawing. `inside` is the distance into it, and less than 0 outside.
void lay(inout Drawn it, float inside, float tone, float brightness, vec2 field) {
    if (inside > 0.0) it = Drawn(tone, brightness, inside, field);
    else it.from_lead = min(it.from_lead, -inside);
}

// A lattice of diamonds, with a pearl at each crossing.
Drawn diaper(vec2 place, float tone, float contrast) {
    vec2 turned = vec2(place.x + place.y, place.x - place.y), apart = 0.5 - abs(fract(turned) - 0.5);
    Drawn it = Drawn(tone, 0.75, 1.0, floor(turned));
    lay(it, 0.1 - min(apart.x, apart.y), contrast, 0.6, floor(turned * 2.0) + 31.0);
    lay(it, 0.19 - length(apart), LIGHT, 0.9, floor(turned + 0.5) + 57.0);
    return it;
}

// A ring of beads round a picture that is too far away to make out.
void lay_medallion(inout Drawn it, vec2 place, float radius, float lobes, float tone, Piece piece, vec2 number) {
    float turn = atan(place.x, place.y + 1e-9), out_by = length(place) / (1.0 - 0.2 * sign(lobes) * (1.0 - abs(cos(0.5 * lobes * turn))));
    lay(it, radius - out_by, LIGHT, 1.0, number + floor(turn * 4.0));
    lay(it, 0.91 * radius - out_by, tone + 0.75, 0.9, number + 9.0 + floor(turn * 2.0));
    float is_figure = step(length(place * vec2(1.25, 0.9)) / radius, 0.25 + 0.55 * piece.luck.z);
    float inside = 0.77 * radius - out_by;
    lay(it, inside, is_figure > 0.0 && piece.luck.w > 0.2 ? floor(piece.luck.y * 4.0) / 4.0 : tone, 1.15, piece.luck.xy * 255.0);
    if (inside > 0.0) it.from_lead = min(inside, piece.from_edge / 5.0);
}

// Side by side, two units apart. Their colours drift from one to the next, and upwards.
Drawn lancets(vec2 place, Piece piece) {
    float column = floor(place.x / 2.0 + 0.5), across = place.x - 2.0 * column, row = floor(place.y / 1.72);
    vec4 luck = random_at(vec2(column + 7.0 * v_first.x, 5.0));
    bool is_warm = fract(0.5 * abs(column) + 0.381 * v_first.x) > 0.55;
    float tone = is_warm ? MAIN - 0.16 * fall(0.0, 7.0, place.y) * luck.y : DEEP + 0.2 * fall(0.0, 6.0, place.y) * luck.y;
    Drawn it = diaper(vec2(across, place.y) * 2.9, tone, is_warm ? DEEP : MAIN);
    it.from_lead /= 4.0;
    lay(it, abs(across) - 0.8, is_warm ? LIGHT : COOL, 0.8, vec2(column, floor(place.y * 4.0)));
    vec2 within = vec2(across, place.y - 1.72 * (row + 0.5));
    lay_medallion(it, within, 0.78, 4.0 * mod(row + column, 2.0), is_warm ? MAIN : DEEP, piece, vec2(column, row) * 17.0);
    // An iron bar between each two.
    it.from_lead = min(it.from_lead, 0.84 - abs(within.y));
    return it;
}

Drawn rose(vec2 place, Piece piece) {
    float turn = fract(atan(place.x, place.y + 1e-9) / TAU), petal = floor(turn * 12.0), radius = length(place);
    float aside = (fract(turn * 12.0) - 0.5) * TAU / 12.0;
    vec2 within = radius * vec2(sin(aside), cos(aside));
    bool is_odd = mod(petal, 2.0) > 0.5;
    Drawn it = diaper(vec2(aside * 7.6, radius * 14.0), is_odd ? MAIN : DEEP, is_odd ? 0.62 : 0.1);
    it.from_lead /= 6.0;
    Drawn medallion = it;
    lay_medallion(medallion, (within - vec2(0.0, 0.74)) * 3.2, 0.5, 0.0, is_odd ? DEEP : MAIN, piece, vec2(petal));
    lay_medallion(medallion, (within - vec2(0.0, 0.47)) * 3.2, 0.3, 4.0, COOL, piece, vec2(petal));
    it = medallion;
    it.brightness *= mix(0.1, 1.25, fall(-0.004, 0.004, turn - progress));
    lay(it, 3.0 * (0.25 - radius), LIGHT + 0.12 * mod(floor(turn * 24.0), 2.0), 1.5, vec2(floor(turn * 24.0), floor(radius * 12.0)));
    return it;
}

Drawn drawing(vec2 place, int pattern) {
    Piece piece = piece_at(place * (pattern == ROSE ? 16.0 : pattern == FOLIAGE ? 3.5 : 5.0) + 11.0 * v_first.x);
    if (pattern == LANCETS) return lancets(place, piece);
    if (pattern == ROSE) return rose(place, piece);
    Drawn it = Drawn(piece.luck.w > 0.86 ? MAIN : DEEP + 0.1 * piece.luck.z, 0.4, piece.from_edge / 4.0, piece.luck.xy * 255.0);
    if (pattern == ROUNDEL) lay_medallion(it, place, 0.92, 6.0, MAIN, piece, vec2(0.0));
    return it;
}

// What is left of the day, beyond an opening with no glass.
vec3 dusk() {
    vec3 ray = normalize(v_position - eye);
    vec2 sky = ray.xy / (1.0 - ray.z), drifting = sky * vec2(7.0, 17.0) + vec2(0.03 * time, 0.0);
    float height = v_data.y / 10.0, cloud = 0.8 * fractal(drifting * vec2(0.6, 1.0)) + 0.2 * fractal(drifting * 4.0);
    float cover = smoothstep(0.4, 0.8, cloud);
    vec3 blue = mix(deep_jewel, vec3(0.1, 0.36, 0.7), 0.5) * (0.13 + 0.26 * (1.0 - height)) * smoothstep(-0.25, 0.35, height);
    vec3 afterglow = vec3(0.5, 0.15, 0.03) * fall(-0.25, 0.5, height + 0.3 * (cloud - 0.5));
    vec4 luck = random_at(sky * 130.0);
    float blur = 70.0 * half_extent.y / screen.y, size = 0.03 + 0.06 * luck.w * luck.w;
    float star = step(0.985, luck.z) * fall(0.0, size + 2.0 * blur, distance(fract(sky * 130.0), 0.25 + 0.5 * luck.xy)) * size / (size + blur);
    // The sun has set, but still reaches the clouds from below. Cold lead is seen against that.
    float underside = smoothstep(-0.04, 0.2, fractal(drifting * vec2(0.6, 1.0) + vec2(0.0, 0.22)) - cloud);
    vec3 lining = mix(vec3(0.6, 0.2, 0.07), vec3(0.3, 0.11, 0.16), saturate(1.2 * height)) * underside;
    return mix(0.6 * blue + afterglow + 0.5 * star, blue * vec3(0.9, 0.6, 0.6) + 0.3 * afterglow + lining, cover);
}

// How near the one crack is, from 0 to 1. It runs down from the top, and forks.
float crack(float blur) {
    vec2 place = v_position.xy;
    float row = place.y / 2.3, zigzag = mix(random_at(vec2(row, 3.0)).r, random_at(vec2(row + 1.0, 3.0)).r, fract(row)) - 0.5;
    float across = place.x - 3.2 * zigzag - 0.22 * (place.y - 14.0) - 0.5 * value_noise(vec2(place.y * 2.0, 0.0));
    float apart = min(abs(across), 2.5 * abs(abs(across - zigzag) - 0.6 * max(19.0 - place.y, 0.0)) + step(19.0, place.y));
    float width = (shattered > 0.0 ? 0.16 : 0.4) * saturate(cracked * 6.0 - (40.0 - place.y) / 30.0);
    return fall(0.0, width + blur, apart) * width / (width + blur) * step(v_position.z, 0.0);
}

bool is_cut() {
#ifdef SHAPE_ONLY
    int pattern = int(v_data.z + 0.5);
    Drawn it = drawing(v_data.xy, pattern);
    float shaft = smoothstep(0.62, 0.82, value_noise(v_data.xy * (pattern == ROSE ? 4.0 : 1.3) + 9.0 * v_first.x));
    vec3 colour = mix(jewel(it.tone), main_jewel, alarm) * it.brightness * (0.45 + 0.55 * random_at(it.field).x) * smoothstep(0.0, 0.025, it.from_lead);
    // The sun comes through clouds, and is strong only here and there. Each shaft leans to one colour.
    colour = mix(colour * 0.45, mix(colour, jewel(LIGHT + 0.66 * smoothstep(0.25, 0.62, value_noise(v_data.xy * 0.75 + v_first.x))), 0.7), shaft);
    own_stain = pattern == SKY ? vec4(deep_jewel * 0.12, 0.1) : vec4(colour, 0.02 + shaft);
    own_stain.rgb *= sqrt(v_colour.a);
    if (cracked > 0.0) own_stain = mix(own_stain, vec4(1.0, 0.9, 0.7, 1.0), crack(0.1));
    // The light goes out through the wall that faces the sun.
    return dot(v_normal, sun) > 0.0;
#else
    return false;
#endif
}

Surface surface() {
    int pattern = int(v_data.z + 0.5);
    float unit = pattern == ROSE ? 3.2 : 1.0, blur = unit * length(fwidth(v_data.xy)) * 0.7;
    vec3 light;
    if (pattern == SKY) {
        light = dusk();
    } else {
        Drawn it = drawing(v_data.xy, pattern);
        vec4 luck = random_at(it.field + v_first.x);
        vec3 colour = mix(jewel(it.tone + 0.06 * (luck.z - 0.5)), main_jewel, 0.93 * alarm);
        // Soot gathers along the lead.
        float passed = past_lead(it.from_lead, 0.011, blur) * mix(0.55 + 0.45 * smoothstep(0.0, 0.05, it.from_lead), 0.8, smoothstep(0.01, 0.05, blur));
        light = sun_through(colour, v_data.xy * 5.0 * unit, luck, 5.0 * blur) * it.brightness * passed;
    }
    light *= v_colour.a * (1.0 + 2.0 * smoothstep(0.0, 0.1, v_loose));
    if (cracked > 0.0) light += vec3(7.0, 6.0, 4.5) * crack(pixel_size(v_position));
    Surface it = glowing_surface(light, 1.0);
    it.fog.a *= 0.5;
    return it;
}

#endif
