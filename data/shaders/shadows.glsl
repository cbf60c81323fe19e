// What the sun and the beacon reach. The beacon is the light that makes shafts: the sun by day, and
// the halo by night.

uniform sampler2DShadow shadow_map;
uniform sampler2DShadow beacon_map;
uniform sampler2D stain_map;
uniform sampler2D ground_glow_map;

// A point in a shadow map, from 0 to 1 each way.
vec3 in_map(mat4 projection, vec3 position) { return (projection * vec4(position, 1.0)).xyz * 0.5 + 0.5; }

// 1 well inside a map, and 0 beyond its edge.
float within_map(vec3 place) {
    return fall(0.44, 0.5, max(abs(place.x - 0.5), abs(place.y - 0.5))) * step(place.z, 1.0);
}

// The colour of what the beacon has passed through on its way to a place in its map.
vec3 stain_at(vec3 place) {
    vec4 stain = textureLod(stain_map, place.xy, 0.0);
    return mix(vec3(1.0), stain.rgb, smoothstep(0.004, 0.012, stain_depth(place.z) - stain.a));
}

// The beacon's light on a surface. The taps are the same for every pixel, so soft edges neither
// sparkle nor crawl.
float beacon_shine(vec3 place) {
    vec3 offset = vec3(0.9, 0.45, 0.0) * (LEAN ? 0.4 : mix(2.4, 1.0, daylight)) / float(textureSize(beacon_map, 0).x);
    float lit = textureLod(beacon_map, place + offset, 0.0) + textureLod(beacon_map, place - offset, 0.0);
    if (LEAN) return lit / 2.0;
    offset.xy = vec2(-offset.y, offset.x);
    return (lit + textureLod(beacon_map, place + offset, 0.0) + textureLod(beacon_map, place - offset, 0.0)) / 4.0;
}

// The sun's light near the subject. A shadow is crisp where it touches what casts it and soft further
// off: the wide taps see only casters that are some way away, and the narrow ones add the rest.
float sunshine(vec3 place) {
    // A metre along the sun's rays, and a texel across them.
    float texel = 1.0 / float(textureSize(shadow_map, 0).x), metre = texel / (8.0 * shadow_texel);
    float soft = 0.0, touching = 0.0;
    vec2 heading = vec2(1.0, 0.0);
    for (int i = 0; i < shadow_taps; i++) {
        float share = (float(i) + 0.5) / float(shadow_taps);
        vec2 offset = heading * sqrt(share) * texel;
        float nearer = place.z - mix(0.6, 3.0, share) * metre;
        soft += textureLod(shadow_map, vec3(place.xy + 4.0 * offset, nearer), 0.0);
        touching += textureLod(shadow_map, vec3(place.xy + offset, nearer), 0.0);
        touching -= textureLod(shadow_map, vec3(place.xy + offset, place.z), 0.0);
        heading = GOLDEN_TURN * heading;
    }
    return saturate((soft - touching) / float(max(shadow_taps, 1)));
}

// The light that wells up from what shines on the ground, such as the walls of the maze.
vec3 ground_glow(vec3 position) {
    vec2 place = position.xz * vec2(0.5, -0.5) * ground_glow_scale;
    float within = fall(0.48, 0.5, max(abs(place.x), abs(place.y))) * step(1e-6, ground_glow_scale);
    return textureLod(ground_glow_map, place + 0.5, 0.0).rgb * within * exp(-0.9 * abs(position.y));
}
