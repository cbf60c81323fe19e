// Local lights; see `Lamp` in src/draw/lamp.rs, and src/render/rulers.rs.

struct Lamp {
    vec3 position;
    float radius;
    vec3 colour;
    float reach;
    vec3 aim;
    float cone;
};

Lamp lamp_numbered(int number) {
    int entry = first_lamp + number;
    vec4 place = instance_texel(entry, 0), light = instance_texel(entry, 1), beam = instance_texel(entry, 2);
    return Lamp(place.xyz, place.w, light.rgb, light.a, beam.xyz, beam.w);
}

// One bit for each lamp that may reach a point.
ivec4 lamps_near(vec3 position) {
    ivec3 mark = first_ruler_mark + ivec3(clamp((position - ruler_start) * ruler_scale, 0.0, 63.0));
    return ivec4(instance_texel(mark.x, 0)) & ivec4(instance_texel(mark.y, 1)) & ivec4(instance_texel(mark.z, 2));
}

// Clears one bit, and returns its number. With no `findLSB` in WebGL2, a float's exponent tells it.
int take_one(inout ivec4 mask) {
    int word = mask.x != 0 ? 0 : mask.y != 0 ? 1 : mask.z != 0 ? 2 : 3;
    ivec4 chosen = mask * ivec4(equal(ivec4(word), ivec4(0, 1, 2, 3))), lowest = chosen & -chosen;
    mask -= lowest;
    return 24 * word + (floatBitsToInt(float(lowest.x | lowest.y | lowest.z | lowest.w)) >> 23) - 127;
}

// What a lamp's reach and its cone leave of its light, this far from it.
float lamp_shade(Lamp lamp, vec3 offset) {
    float distance2 = dot(offset, offset) + 1e-8;
    float within_cone = smoothstep(lamp.cone, lamp.cone < 0.0 ? 0.0 : mix(lamp.cone, 1.0, 0.85), dot(offset, lamp.aim) * inversesqrt(distance2));
    return square(saturate(1.0 - square(distance2 / square(lamp.reach)))) * within_cone;
}
