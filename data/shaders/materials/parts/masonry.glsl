// Bricks and tiles, for the materials that draw slabs.
#ifdef FRAGMENT

// A slab's faces are laid in scalloped tiles if it is dark, and in bricks under patchy plaster if it
// is pale. `place` is on the slab, in metres.
struct Piece {
    // How far the place is from the nearest joint, and the way in which that grows.
    float gap;
    vec2 inward;
    // 0 under plaster.
    float bare;
    // A number of its own, from -0.5 to 0.5.
    float shade;
};

Piece piece_at(vec2 place, bool is_tiled) {
    vec2 size = is_tiled ? vec2(0.4, 0.3) : vec2(0.52, 0.26), cell = place / size;
    cell.x += 0.5 * floor(cell.y);
    vec2 within = (fract(cell) - 0.5) * size;
    Piece piece;
    if (is_tiled) {
        vec2 outward = vec2(within.x, max(within.y + 0.05, 0.0));
        float gap = 0.2 - length(outward);
        // Beyond its round end lies the next row's tile, which it shades.
        if (gap < 0.0) cell += vec2(0.5, 1.0);
        piece = Piece(gap < 0.0 ? -0.45 * gap : gap, -outward / 0.2 * step(0.0, gap), 1.0, 0.0);
    } else {
        vec2 inside = 0.5 * size - 0.05 - abs(within);
        float gap = 0.05 - length(min(inside, 0.0)) + max(min(inside.x, inside.y), 0.0);
        float bare = smoothstep(0.4, 0.56, value_noise(place * vec2(0.9, 1.15) + v_data.y * 500.0));
        piece = Piece(gap, sign(within) * min(inside, 0.0) / 0.05, bare, 0.0);
    }
    piece.shade = random_at(cell + v_data.y * 900.0).r - 0.5;
    return piece;
}

// Tilts a normal by a slope across the slab. Only the slab's own coordinates are differentiated,
// and they are smooth: the difference of a height between pixels would stitch every edge.
vec3 tilted(vec3 normal, vec2 slope) {
    vec3 across = cross(dFdy(v_position), normal), along = cross(normal, dFdx(v_position));
    float area = dot(dFdx(v_position), across);
    vec3 rise = dot(slope, dFdx(v_data.xz)) * across + dot(slope, dFdy(v_data.xz)) * along;
    return normalize(normal * (abs(area) + 1e-12) - sign(area) * rise);
}

// Lays a slab's face. Its vertices carry its own coordinates, and 1 on its two faces.
void lay_masonry(inout vec3 albedo, inout vec3 normal) {
    Piece piece = piece_at(v_data.xz, luminance(albedo) < 0.4);
    float blur = pixel_size(v_position);
    float laid = piece.bare * step(0.999, v_data.w) * step(v_data.w, 1.001);
    float joint = fall(0.008, 0.022 + blur, piece.gap) * 0.04 / (0.04 + blur);
    float shoulder = smoothstep(0.0, 0.012 + blur, piece.gap) * fall(0.02, 0.05, piece.gap);
    normal = tilted(normal, piece.inward * 0.9 * shoulder * laid * fall(0.008, 0.035, blur));
    albedo *= (1.0 + laid * piece.shade * vec3(0.26, 0.32, 0.38)) * (1.0 - laid * joint * vec3(0.5, 0.56, 0.6));
}

#endif
