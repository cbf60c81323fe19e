// A warm key light, a cool sky, a bounce from the ground and a rim.
#ifdef FRAGMENT

uniform sampler2DShadow shadow_map;
uniform sampler2D occlusion_map;
uniform sampler2D mirror_map;

// 1 in full sun. The taps are the same for every pixel, so soft edges neither sparkle nor crawl.
float sunshine(vec3 position, vec3 normal) {
    if (shadow_taps == 0) return 1.0;
    float reach = shadow_taps > 4 ? 2.6 : 1.2;
    vec3 lifted = position + (normal * (reach + 0.8) + sun) * shadow_texel;
    vec3 place = (sun_projection * vec4(lifted, 1.0)).xyz;
    float inside = fall(0.88, 1.0, max(abs(place.x), abs(place.y))) * step(place.z, 1.0);
    if (inside == 0.0) return 1.0;
    place = place * 0.5 + 0.5;
    vec2 spread = reach / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int i = 0; i < shadow_taps; i++) {
        lit += textureLod(shadow_map, place + vec3(sunflower(i, shadow_taps, 0.0) * spread, 0.0), 0.0);
    }
    return mix(1.0, lit / float(shadow_taps), inside);
}

// The shadows of clouds drift over the land, and spare whatever the camera is looking at.
float between_clouds(vec3 position) {
    float cover = smoothstep(0.4, 0.6, value_noise(position.xz * 0.022 - time * vec2(0.02, 0.008)) + 0.5 * clouds - 0.2);
    return 1.0 - 0.8 * daylight * cover * smoothstep(16.0, 40.0, distance(position, eye + eye_forward * focus));
}

// 1 in the open, less in corners.
float ambient_occlusion() { return textureLod(occlusion_map, gl_FragCoord.xy / screen, 0.0).r; }

// What the floor mirrors here, smeared by `blur` picture heights as a wet street smears it.
vec3 mirrored(vec3 position, vec2 ripple, float blur) {
    if (has_mirror == 0.0) return sky_colour(normalize(position - eye));
    vec2 place = gl_FragCoord.xy / screen + ripple;
    place.y = 1.0 - place.y;
    vec3 sum = vec3(0.0);
    // Each pixel turns its taps differently, or a spark would be mirrored as a ladder.
    float turn = TAU * fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    for (int i = 0; i < 10; i++) {
        sum += textureLod(mirror_map, place + sunflower(i, 10, turn) * vec2(0.25, 1.0) * blur, 0.0).rgb;
    }
    return sum / 10.0;
}

// The light that a surface sends back to the eye.
vec3 lit(Surface it, vec3 position) {
    if (it.lighting == UNLIT) return vec3(0.0);
    vec3 albedo = it.albedo, normal = it.normal;
    float gloss = it.gloss, through = it.through;
    vec3 view = normalize(eye - position);
    float facing = dot(normal, sun), open = ambient_occlusion();
    float shine = sunshine(position, facing < 0.0 && through > 0.0 ? -normal : normal) * between_clouds(position);
    float backlight = pow(saturate(dot(-view, sun)), 3.0);

    float key = saturate(facing * 0.92 + 0.08) + through * (0.35 * saturate(-facing) + 0.6 * backlight);
    vec3 ambient = mix(bounce, fill, normal.y * 0.4 + 0.6) + haze * 0.1 * saturate(facing * 0.5 + 0.5);
    // Light that gets into a corner has bounced there, so corners darken towards their own colour.
    vec3 reaching = mix(albedo * 0.45 * open, vec3(1.0), open);
    vec3 colour = albedo * (sunlight * 0.46 * key * shine * mix(open, 1.0, 0.3) + ambient * reaching);

    if (it.mirror > 0.0) return colour + it.mirror * mirrored(position, 0.1 * normal.xz, it.smear);
    colour += halo_light * (0.3 * albedo + 0.5 * square(1.0 - saturate(dot(normal, view)))) * saturate(dot(normal, halo) + 0.15) * open;

    float grazing = pow(1.0 - saturate(dot(normal, view)), 4.0);
    float sharpness = exp2(3.0 + 6.0 * gloss);
    float highlight = pow(saturate(dot(normal, normalize(view + sun))), sharpness) * (sharpness + 4.0);
    colour += sunlight * highlight * 0.003 * saturate(facing * 4.0) * shine;
    vec3 reflected = reflect(-view, normal);
    vec3 around = mix(bounce * 0.5, sky_colour(reflected), smoothstep(-0.2, 0.1, reflected.y));
    return colour + around * (0.04 * gloss + grazing * (0.08 + 0.5 * gloss * gloss)) * open;
}

#endif
