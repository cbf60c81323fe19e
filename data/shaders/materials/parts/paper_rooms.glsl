// The paint on a room's floor, which becomes the roof of its model. `picture` is `City::cells`.
#ifdef FRAGMENT

const float CELL = 0.05;

// How far inside the painted patch this is, in metres. The brush keeps clear of the walls, more or less.
float inside_paint() {
    float from_wall = textureLod(picture, v_local.xz / 1000.0, 0.0).b * 16.0 * CELL;
    return from_wall - 0.05 - 0.09 * value_noise(v_local.xz * 0.09);
}

vec3 room_paint(float inside, float grain, float blur) {
    vec3 wash = watercolour(v_colour.rgb, v_local.xz * CELL + 7.0 * v_first.w, max(inside, 0.0), grain);
    return mix(vec3(1.0), wash, saturate(inside / blur + 0.5));
}

#endif
