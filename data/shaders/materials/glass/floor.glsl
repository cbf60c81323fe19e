// Worn flags of two marbles, laid corner to corner. The window's light makes a mosaic of them.
// Uses: glass_jewels glass_nave
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 here = in_nave(v_position).xz, place = vec2(here.x + here.y, here.x - here.y) / 2.5;
    vec2 from_joints = 0.5 - abs(fract(place) - 0.5), blur = fwidth(place);
    vec4 luck = random_at(place);
    float wear = value_noise(here * 0.9 + 30.0 * luck.xy), vein = abs(value_noise(here * 2.6 + 4.0 * wear + 50.0 * luck.zw) - 0.5);
    float flag = past_lead(from_joints.x, 0.008, blur.x) * past_lead(from_joints.y, 0.008, blur.y);
    float is_pale = mix(mod(floor(place.x) + floor(place.y), 2.0), 0.5, smoothstep(0.2, 0.6, max(blur.x, blur.y)));
    float marble = (0.72 + 0.2 * luck.x + 0.16 * wear + 0.2 * fall(0.0, 0.05, vein)) * flag;

    vec3 tilt = vec3(luck.z - 0.5, 0.0, luck.w - 0.5) * 0.04 + (wear - 0.5) * 0.04;
    Surface it = in_the_nave(vec3(0.1, 0.092, 0.085) * marble * mix(0.62, 1.0, is_pale), vec3(0.0, 1.0, 0.0), 0.05);
    float grazing = square(square(1.0 - abs(normalize(v_position - eye).y)));
    it.emission += mirrored(v_position, 0.1 * tilt.xz, 0.012 + 0.03 * wear) * (0.025 + 0.4 * grazing) * flag * mix(1.0, 0.6, is_pale);
    return it;
}

#endif
