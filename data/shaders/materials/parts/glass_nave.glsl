// The light of the nave's windows on whatever stands in it. It needs `glass_jewels`.
uniform vec3 window_foot;
uniform float nave_scale;
// How brightly the great window shines, and those of the side walls.
uniform float window_glow;
uniform float side_glow;

// A point in the measures of src/sets/worlds/glass/fabric.rs.
vec3 in_nave(vec3 position) { return (position - window_foot) / nave_scale; }

// The sun, in the colour of the pane that it has come through. It is soft, as that is far away.
vec3 sunbeam(vec3 position, vec3 normal) {
    vec3 place = in_map(beacon_projection, position + (2.0 * normal + beacon) * beacon_texel);
    if (LEAN) return textureLod(stain_map, place.xy, 0.0).rgb * beacon_shine(place) * within_map(place);
    vec2 aside = vec2(0.9, 0.45) / float(textureSize(stain_map, 0).x);
    vec3 colour = textureLod(stain_map, place.xy + aside, 0.0).rgb + textureLod(stain_map, place.xy - aside, 0.0).rgb;
    return 0.5 * colour * beacon_shine(place) * within_map(place);
}

// The windows as a polished thing mirrors them: tall bright strips, in all directions but down.
vec3 windows_towards(vec3 direction) {
    float round_the_nave = atan(direction.x, 1e-6 - direction.z);
    float strips = smoothstep(0.0, 0.5, cos(round_the_nave * 11.0)) * smoothstep(0.02, 0.15, direction.y) * fall(0.6, 0.75, direction.y);
    return jewel(0.7 + 0.3 * round_the_nave + 0.35 * direction.y) * strips * mix(side_glow, 1.6 * window_glow, smoothstep(0.6, 0.85, -direction.z));
}

// Lit by the sunbeams, the glow of the glass and the candles. `polish` runs from 0 to 1.
Surface in_the_nave(vec3 albedo, vec3 normal, float polish) {
    vec3 here = in_nave(v_position), view = normalize(eye - v_position);
    // The great window is so wide that each place has its own part of it.
    vec3 to_window = vec3(0.6 * here.x, 12.0 + 0.6 * here.y, -3.0) - here;
    float nearby = 1.0 / (1.0 + dot(to_window, to_window) / 500.0);
    to_window = normalize(to_window);
    vec3 from_window = jewel(0.8 + 0.011 * here.x + 0.004 * here.y) * window_glow * nearby;
    vec3 from_sides = jewel(0.02 * sign(normal.x) + (normal.x > 0.0 ? DEEP : 0.62) + 0.07 * sin(0.11 * here.z)) * side_glow * smoothstep(-8.0, 25.0, here.y);
    vec3 beam = sunbeam(v_position, normal) * sunlight;

    float facing = dot(normal, to_window), edge = 1.0 - saturate(dot(normal, view));
    vec3 light = from_window * square(0.55 + 0.45 * facing) * 2.2 + from_sides * (0.15 + 0.85 * normal.x * normal.x) * 0.9;
    light += beam * saturate(dot(normal, sun) * 0.85 + 0.15) * (6.0 + 12.0 * brightest(beam));
    light += FLAME * (0.5 - 0.3 * normal.y) * (0.03 + 0.2 * exp(-0.15 * here.y));
    vec3 mirror_ray = reflect(-view, normal);
    vec3 sheen = from_window * exp(5.0 * (dot(mirror_ray, to_window) - 1.0)) * (0.1 + 0.9 * edge * edge);
    if (!LEAN) sheen += beam * exp(9.0 * (dot(mirror_ray, sun) - 1.0)) * 0.5;
    return lamplit_surface(albedo * light + sheen * polish, albedo * 1.5, normal, polish);
}
