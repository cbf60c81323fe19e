// Bricks and tiles, for the materials that draw slabs.
#ifdef FRAGMENT

// A slab's faces are laid in scalloped tiles if it is dark, and in bricks under patchy plaster if it
// is pale. Returns how high the surface stands in metres, how much of a joint it is, and a shade
// for each piece. `place` is on the slab, in metres.
vec3 masonry(vec2 place, bool is_tiled, float blur) {
    vec2 size = is_tiled ? vec2(0.4, 0.3) : vec2(0.52, 0.26), cell = place / size;
    cell.x += 0.5 * floor(cell.y);
    vec2 within = (fract(cell) - 0.5) * size;
    float gap, height, bare = 1.0;
    if (is_tiled) {
        gap = 0.2 - length(vec2(within.x, max(within.y + 0.05, 0.0)));
        // Beyond its round end lies the next row's tile, which it shades.
        if (gap < 0.0) cell += vec2(0.5, 1.0);
        height = 0.02 * smoothstep(-0.05, 0.04, gap);
        gap = gap < 0.0 ? -0.45 * gap : gap;
    } else {
        vec2 inside = 0.5 * size - 0.05 - abs(within);
        gap = 0.05 - length(min(inside, 0.0)) + max(min(inside.x, inside.y), 0.0);
        bare = smoothstep(0.42, 0.52, value_noise(floor(cell) * vec2(0.5, 0.3) + v_data.y * 500.0));
        height = 0.016 * mix(1.0, smoothstep(0.0, 0.05, gap), bare);
    }
    float joint = fall(0.008, 0.022 + blur, gap) * 0.04 / (0.04 + blur);
    return vec3(height, joint * bare, (random_at(cell + v_data.y * 900.0).r - 0.5) * bare);
}

// Tilts a normal by the slope of `height` across the pixel.
vec3 bumped(vec3 normal, float height) {
    vec3 across = cross(dFdy(v_position), normal), along = cross(normal, dFdx(v_position));
    float area = dot(dFdx(v_position), across);
    return normalize(normal * (abs(area) + 1e-12) - sign(area) * (dFdx(height) * across + dFdy(height) * along));
}

// Lays a slab's face. Its vertices carry its own coordinates, and 1 on its two faces.
void lay_masonry(inout vec3 albedo, inout vec3 normal) {
    float blur = pixel_size(v_position);
    vec3 laid = masonry(v_data.xz, luminance(albedo) < 0.4, blur) * smoothstep(0.9, 1.0, v_data.w);
    normal = bumped(normal, laid.x * fall(0.006, 0.028, blur));
    albedo *= (1.0 + laid.z * vec3(0.26, 0.32, 0.38)) * (1.0 - laid.y * vec3(0.5, 0.56, 0.6));
}

#endif
