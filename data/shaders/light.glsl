// The one place where surfaces are lit: by the sun, the sky, the halo, the ground and the lamps.

uniform sampler2D occlusion_map;
uniform sampler2D mirror_map;

// Where in the picture a surface is being lit, in pixels.
vec2 lit_pixel(vec3 position) {
#ifdef VERTEX
    vec4 clip = view_projection * vec4(position, 1.0);
    return (clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5) * screen;
#else
    return gl_FragCoord.xy;
#endif
}

// The shadows of clouds drift over the land, and spare whatever the camera is looking at.
float between_clouds(vec3 position) {
    float cover = smoothstep(0.4, 0.6, value_noise(position.xz * 0.022 - time * vec2(0.02, 0.008)) + 0.5 * clouds - 0.2);
    return 1.0 - 0.8 * daylight * step(1e-6, clouds) * cover * smoothstep(16.0, 40.0, distance(position, eye + eye_forward * focus));
}

// What the floor mirrors here, smeared by `blur` picture heights as a wet street smears it.
vec3 mirrored(vec3 position, vec2 ripple, float blur) {
    vec2 place = lit_pixel(position) / screen + ripple;
    place.y = 1.0 - place.y;
    // Each pixel turns its taps differently, or a spark would be mirrored as a ladder.
    float turn = TAU * fract(dot(floor(lit_pixel(position)), vec2(0.7548777, 0.5698403)));
    vec2 heading = vec2(cos(turn), sin(turn));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 8 * int(has_mirror); i++) {
        sum += textureLod(mirror_map, place + heading * sqrt((float(i) + 0.5) / 8.0) * vec2(0.25, 1.0) * blur, 0.0).rgb;
        heading = GOLDEN_TURN * heading;
    }
    return !LEAN && has_mirror > 0.0 ? sum / 8.0 : sky_colour(normalize(position - eye));
}

// The sky's light on a surface that faces this way: blue from overhead, warm from the horizon under
// the sun, and the ground's colour from below.
vec3 sky_light(vec3 normal) {
    float sunward = dot(normal.xz, sun.xz) * 0.5 + 0.5, upright = 1.0 - normal.y * normal.y;
    vec3 overhead = fill * mix(vec3(1.0), zenith / (luminance(zenith) + 1e-4), 0.55 * daylight);
    vec3 around = mix(overhead * 0.75, fill * 0.55 + haze * 0.4, sunward * sunward);
    // What faces away from the sun looks at sunlit ground.
    vec3 below = bounce * (0.55 + daylight * sunlight * 0.3 * (1.0 - sunward));
    return mix(mix(below, overhead, normal.y * 0.5 + 0.5), mix(below, around, 0.72), upright);
}

// Blinn and Phong's highlight, which keeps its energy as it tightens.
float highlight(Surface it, vec3 view, vec3 to_light) {
    float sharpness = exp2(3.0 + 6.0 * it.gloss);
    vec3 halfway = view + to_light;
    float aligned = dot(it.normal, halfway) * inversesqrt(dot(halfway, halfway) + 1e-8);
    return exp(sharpness * (aligned - 1.0)) * (sharpness + 4.0) * saturate(dot(it.normal, to_light) * 4.0);
}

vec3 lamplight(Surface it, vec3 position, vec3 view) {
    vec3 diffuse = ground_glow(position) * 6.0, glints = vec3(0.0);
    float rim = it.through * square(1.0 - abs(dot(it.normal, view)));
    for (ivec4 near = lamps_near(position); near != ivec4(0);) {
        Lamp lamp = lamp_numbered(take_one(near));
        vec3 offset = position - lamp.position;
        float distance2 = dot(offset, offset) + 1e-8;
        vec3 to_lamp = -offset * inversesqrt(distance2);
        vec3 arriving = lamp.colour * lamp_shade(lamp, offset) / (1.0 + distance2 / square(lamp.radius));
        diffuse += arriving * (saturate(dot(it.normal, to_lamp) * 0.9 + 0.1) + 0.25 * it.through + 1.5 * rim);
        if (!LEAN) glints += arriving * highlight(it, view, to_lamp);
    }
    return diffuse * (it.albedo + it.dust) + glints * 0.008 * it.gloss;
}

// The light that a surface sends back to the eye.
vec3 lit(Surface it, vec3 position) {
    if (it.lighting == UNLIT) return vec3(0.0);
    vec3 albedo = it.albedo, normal = it.normal, view = normalize(eye - position);
    vec3 from_lamps = lamplight(it, position, view);
    if (it.lighting == LAMPLIT) return from_lamps;

    // Places in the shadow maps are lifted off the surface, so that it does not shade itself.
    float facing = dot(normal, sun);
    vec3 lift = facing < 0.0 && it.through > 0.0 ? -normal : normal;
    vec3 far = in_map(beacon_projection, position + (2.0 * lift + beacon) * beacon_texel);
    vec3 near = in_map(sun_projection, position + (1.8 * lift + sun) * shadow_texel);
    float is_far = within_map(far) * step(1e-6, beacon_texel), is_near = within_map(near) * float(shadow_taps > 0);
    float beacon_lit = mix(1.0, beacon_shine(far), is_far), is_day = step(1e-6, daylight);
    vec3 stain = LEAN ? vec3(1.0) : mix(vec3(1.0), stain_at(far), is_far);
    float sunlit = mix(1.0, beacon_lit, is_day);
    vec3 shine = sunlight * (LEAN ? sunlit : mix(sunlit, sunshine(near), is_near));
    shine *= mix(vec3(1.0), stain, 0.6 * is_day) * between_clouds(position) * it.sunlit;

    float open = LEAN ? 1.0 : textureLod(occlusion_map, lit_pixel(position) / screen, 0.0).r;
    float backlight = saturate(dot(-view, sun));
    float key = saturate(facing * 0.92 + 0.08) + it.through * (0.35 * saturate(-facing) + 0.9 * backlight * square(backlight));
    // Light that gets into a corner has bounced there, so corners darken towards their own colour.
    vec3 reaching = mix(albedo * 0.45 * open, vec3(1.0), open);
    vec3 colour = albedo * (shine * 0.46 * key * mix(open, 1.0, 0.45) + sky_light(normal) * reaching);
    colour += from_lamps * mix(open, 1.0, 0.4);

    vec3 from_halo = stained(halo_light, stain) * beacon_lit * open;
    if (it.mirror > 0.0) {
        // Dust on the floor throws the halo's light on towards the eye, and so shows its shadows.
        colour += from_halo * it.dust * (0.05 + 0.75 * exp(5.0 * (dot(reflect(-view, normal), halo) - 1.0)));
        return colour + it.mirror * mirrored(position, 0.1 * normal.xz, it.smear);
    }
    float edge2 = square(1.0 - saturate(dot(normal, view)));
    colour += from_halo * (0.5 * albedo + 0.7 * edge2) * saturate(dot(normal, halo) + 0.15);
    colour += shine * highlight(it, view, sun) * 0.003;
    vec3 reflected = reflect(-view, normal);
    vec3 around = mix(bounce * 0.5, LEAN ? horizon : sky_gradient(reflected), smoothstep(-0.2, 0.1, reflected.y));
    return colour + around * (0.04 * it.gloss + square(edge2) * (0.08 + 0.5 * square(it.gloss))) * open;
}

// A surface as the eye sees it through the air.
vec3 seen(Surface it) { return mix(lit(it, v_position) + it.emission, it.fog.rgb * it.opacity, it.fog.a); }

// Triangles of a few pixels are cheaper to light at their corners. `shape` puts what is `seen` into
// v_colour, and `surface` returns this.
Surface lit_at_corners(vec3 colour) {
    Surface it = glowing_surface(colour, 1.0);
    it.fog = vec4(0.0);
    return it;
}
