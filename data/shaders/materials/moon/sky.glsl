// Stars, the Milky Way, a comet, the sun and the Earth. mood.x is how well the faint things show.
// Uses: lots moon_regolith moon_earth
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

// A star in a share of the cells on each face of a cube. None is narrower than a pixel, so none twinkles.
vec3 stars(vec3 ray, float cells, float share, float blur) {
    vec3 size = abs(ray), face = size.x > max(size.y, size.z) ? ray.yzx : size.y > size.z ? ray.zxy : ray;
    vec2 grid = face.xy / abs(face.z) * cells;
    vec4 luck = luck_at(floor(grid) + 300.0 * sign(face.z) + cells);
    vec3 star = normalize(vec3((floor(grid) + 0.18 + 0.64 * luck.xy) / cells, sign(face.z)));
    float rank = square(square(luck.z)), natural = 0.0004 + 0.0004 * rank, width = max(natural, 0.75 * blur);
    vec3 apart = (face - star) / width, hue = mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.8, 0.6), square(fract(17.0 * luck.x)));
    return hue * step(luck.w, share) * (0.14 + rank) * exp(-dot(apart, apart)) * power(natural / width, 1.5);
}

// Its heart is over the sunward end of the road, and it arches over the far row of houses.
vec3 milky_way(vec3 ray) {
    const vec3 HEART = vec3(0.998, 0.06, 0.0), POLE = vec3(-0.03, 0.87, -0.49);
    float above = dot(ray, POLE);
    if (abs(above) > 0.42) return vec3(0.0);
    float billows = fractal(ray * 7.0), heart = exp(14.0 * (dot(ray, HEART) - 1.0));
    float mottle = 0.7 * fractal(ray.yzx * 23.0) + 0.3 * (LEAN ? 0.5 : fractal(ray * 83.0));
    float glow = exp(-square(above / (0.1 + 0.06 * heart))) * (0.1 + billows * (0.15 + 2.0 * mottle));
    float rift = exp(-square((above + 0.15 * (billows - 0.5) + 0.05 * (mottle - 0.5)) / 0.05)) * smoothstep(0.33, 0.6, mottle * 0.7 + billows * 0.3);
    vec3 colour = mix(vec3(0.055, 0.075, 0.16), vec3(0.72, 0.46, 0.24), heart * exp(-square(above / 0.09))) * glow;
    colour += vec3(0.1, 0.025, 0.085) * smoothstep(0.5, 0.8, billows) * exp(-square(above / 0.16));
    colour += vec3(0.007, 0.01, 0.03) * fall(0.0, 0.42, abs(above));
    return colour * (1.0 - rift * vec3(0.8, 0.88, 0.88));
}

// A ray's place on a chart of the sky that is centred on a direction.
vec2 charted(vec3 ray, vec3 centre) {
    vec3 right = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
    return vec2(dot(ray, right), dot(ray, cross(right, centre))) * 2.0 / max(1.0 + dot(ray, centre), 1e-3);
}

// A curved tail of dust and a straight blue one.
vec3 comet(vec2 chart) {
    vec2 p = turned(-2.55) * chart;
    if (dot(p, p) > 0.25) return vec3(0.0);
    float behind = max(p.x, 0.0), width = 0.003 + 0.11 * behind, tail = smoothstep(-0.004, 0.006, p.x) * fall(0.1, 0.5, behind);
    float fan = (p.y - 0.7 * behind * behind) / width, rays = 0.7 + 0.5 * value_noise(vec2(3.0 * fan, 4.0 * behind));
    vec3 dust = vec3(0.9, 0.85, 0.75) * exp(-fan * fan - 11.0 * behind) * rays;
    vec3 ions = vec3(0.08, 0.3, 0.7) * exp(-square((p.y + 0.12 * behind) / (0.3 * width)) - 6.0 * behind);
    return (dust + ions) * tail + vec3(0.6, 1.0, 0.95) * (2.5 * exp(-400.0 * length(p)) + 0.15 * exp(-60.0 * length(p)));
}

vec3 glare(float apart) {
    return sunlight * (5.0 * fall(0.016, 0.02, apart) + 0.3 * exp(-45.0 * apart) + 0.012 * exp(-7.0 * apart));
}

// The Earth sinks as the camera climbs, to stay in shots that look down.
vec3 earth_direction(float side) {
    float lift = 0.145 - 0.007 * clamp(eye.y, 0.0, 16.0);
    return normalize(vec3(-0.19 * side, lift, -1.0));
}

Surface surface() {
    const float EARTH_RADIUS = 0.172;
    vec3 ray = normalize(v_position - eye), to_earth = earth_direction(sign(sun.x));
    // The sky is mirrored with the sun, because the street's last shot looks towards it.
    vec3 fixed_ray = vec3(ray.x * sign(sun.x), ray.yz);
    float blur = 0.6 * (length(dFdx(ray)) + length(dFdy(ray))), faint = mix(mood.x, 1.0, 0.8 * evening);
    vec2 disc = charted(ray, to_earth) / EARTH_RADIUS;
    vec3 colour = vec3(0.0);
    if (length(disc) > 0.98) {
        vec3 galaxy = milky_way(fixed_ray);
        colour = 0.55 * zenith + galaxy * faint + 3.0 * stars(ray, 17.0, 0.4, blur);
        colour += 0.8 * faint * stars(ray, 58.0, min(0.15 + 5.0 * galaxy.b, 0.5), blur);
        if (!LEAN && galaxy.b > 0.02) colour += 7.0 * faint * min(galaxy, 0.17) * stars(ray, 150.0, 0.6, blur) * fall(0.0012, 0.003, blur);
        colour += comet(charted(fixed_ray, normalize(vec3(1.0, 0.09, -0.26))));
        colour += glare(distance(ray, sun)) * (1.0 - mood.y - mood.z);
    }
    return lit_at_corners(length(disc) < 2.6 ? with_earth(colour, disc, blur / EARTH_RADIUS) : colour);
}

#endif
