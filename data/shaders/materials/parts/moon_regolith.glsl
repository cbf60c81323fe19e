// The Moon's dust, and the craters in it, which are painted on but seen and shaded as true bowls.
// It builds on `lots`. mood.y is 1 by earthlight, and mood.z is 1 in an eclipse.

// Four random numbers for a whole-numbered place. The noise map would repeat too soon.
vec4 luck_at(vec2 cell) {
    vec4 p = fract(cell.xyxy * vec4(0.1031, 0.103, 0.0973, 0.1099) + 0.31);
    p += dot(p, p.wzxy + 33.33);
    return fract((p.xxyz + p.yzzw) * p.zywx);
}

// Value noise from 0 to 1 in z, and its slope in xy. The noise map's filter is too coarse for slopes.
vec3 swell(vec2 place) {
    vec2 cell = floor(place), f = place - cell, eased = f * f * (3.0 - 2.0 * f);
    vec4 x = fract((cell.x + vec4(0.0, 1.0, 0.0, 1.0)) * 0.1031), y = fract((cell.y + vec4(0.0, 0.0, 1.0, 1.0)) * 0.0973);
    vec4 mixed = x * (y + 33.33) + y * (x + 31.71) + x * x, h = fract((x + y + 2.0 * mixed) * (x + mixed));
    float twist = h.x - h.y - h.z + h.w;
    vec2 rise = h.yz - h.x;
    return vec3(6.0 * f * (1.0 - f) * (rise + twist * eased.yx), h.x + dot(rise, eased) + twist * eased.x * eased.y);
}

mat2 turned(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

#ifdef FRAGMENT

// No large crater lies here, or the dog would stand on nothing.
const vec2 KENNEL_YARD = vec2(7.1, 8.8);

struct Relief {
    // Where the eye's ray really lands, and the size of a pixel there.
    vec2 place;
    vec2 blur;
    // The ray's heading, and how steeply it falls.
    vec3 sight;
    vec2 slope;
    float sunlit;
    float tone;
};

Relief bare_relief(vec3 normal) {
    vec3 ray = normalize(v_position - eye);
    float run = length(ray.xz) + 1e-4;
    vec3 sight = vec3(ray.xz / run, max(dot(-ray, normal), 0.16) / run);
    return Relief(v_position.xz, fwidth(v_position.xz) + 1e-5, sight, -normal.xz / max(normal.y, 0.2), 1.0, 1.0);
}

// Hummocks of this width, until they are too small to see. Returns their height, from -0.5 to 0.5.
float roughen(inout Relief it, float width, float angle, float steepness) {
    mat2 turn = turned(angle);
    vec3 hummock = swell(turn * it.place / width);
    float shown = fall(0.2, 0.7, max(it.blur.x, it.blur.y) / width);
    it.slope += hummock.xy * turn * steepness * shown;
    return (hummock.z - 0.5) * shown;
}

// A crater in a share of the cells of a grid, except within `spared` metres of the road.
void dig(inout Relief it, float cell, float angle, float share, float spared) {
    const float APRON = 1.65;
    mat2 turn = turned(angle);
    vec2 grid = turn * it.place / cell;
    vec4 luck = luck_at(floor(grid) + 37.0 * floor(10.0 * angle));
    float size = mix(0.11, 0.3, luck.x * luck.x), radius = size * cell;
    vec2 p = (fract(grid) - 0.5 - (luck.yz - 0.5) * (1.0 - 2.0 * APRON * size)) * turn / size;
    float shown = step(luck.w, share) * fall(0.35, 1.1, max(it.blur.x, it.blur.y) / radius);
    vec2 centre = it.place - p * radius;
    shown *= step(spared, abs(centre.y - road) - 1.3 * radius) * step(2.0 * radius, distance(on_lot(centre), KENNEL_YARD));

    vec2 outward = p / (length(p) + 1e-5), lobes = outward * outward - 0.5;
    p *= 1.0 + 0.2 * (luck.y - 0.5) * outward.x * lobes.y + 0.3 * (luck.z - 0.5) * outward.x * outward.y * lobes.x;
    float reach = length(p), soft = dot(abs(outward), it.blur) / radius;
    float freshness = luck.w / share, depth = mix(0.15, 0.43, freshness), lip = mix(0.15, 0.04, saturate(freshness)) + soft;
    float inside = fall(1.0 - lip, 1.0 + 0.5 * lip, reach), apron = saturate((APRON - reach) / (APRON - 1.0));

    // The bowl is a paraboloid, so both the eye's ray and the sun's meet it in closed form.
    float lead = dot(p, it.sight.xy) + it.sight.z / (2.0 * depth);
    vec2 onward = it.sight.xy * max(sqrt(lead * lead + max(1.0 - reach * reach, 0.0)) - lead, 0.0) * inside;
    vec2 hit = p + onward, sunward = normalize(sun.xz);
    float to_wall = max(sun.y / (length(sun.xz) * depth) - 2.0 * dot(hit, sunward), 0.0);
    float shadow = inside * fall(0.96 - soft, 1.04 + soft, length(hit + to_wall * sunward));

    it.slope += shown * depth * mix(-1.15 * outward * apron * apron, 1.7 * hit, inside);
    it.sunlit *= 1.0 - 0.93 * shown * shadow;
    it.tone *= 1.0 + shown * freshness * mix(0.3 * apron * apron, 0.3 * dot(hit, hit) - 0.24, inside);
    it.place += onward * radius * shown;
}

// Tan highlands and slate seas. By night the ground keeps darker than what stands on it.
vec3 dust_colour(float highland) {
    return mix(vec3(0.185, 0.21, 0.23), vec3(0.35, 0.345, 0.315), highland) * (1.0 - mood.y * vec3(0.6, 0.49, 0.3) - mood.z * vec3(0.3, 0.22, 0.12));
}

// Dust takes less of the fill than the house does, so that shadows on it stay hard.
Surface dusty(vec3 albedo, vec3 normal, float sunlit) {
    const float HARDNESS = 1.9;
    Surface it = lit_surface(albedo / HARDNESS, normal, 0.0);
    // Dust throws light back, not on: this cancels most of the sheen that light.glsl adds.
    float matt = 0.46 * luminance(it.albedo) * max(dot(normal, sun), 0.05), sheen = 0.003 * highlight(it, normalize(eye - v_position), sun);
    it.sunlit = sunlit * HARDNESS * (matt + 0.06 * sheen) / (matt + sheen);
    it.dust = 0.5 * luminance(albedo);
    return it;
}

Surface regolith(Relief it, vec3 albedo) {
    return dusty(albedo * it.tone, normalize(vec3(-it.slope.x, 1.0, -it.slope.y)), it.sunlit);
}

#endif
