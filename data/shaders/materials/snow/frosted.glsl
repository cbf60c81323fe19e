// The lake's scenery, with snow on whatever faces the sky and is not painted, worn or moving.
// Uses: lots snow_winter

// things.json borrows these surfaces. A leg swings from the height HIP, and a glowing one is lit from within.
const int SNOW = PLASTER, LOGS = ASPHALT, LEG = CARD, GLOWING = STAINED_GLASS;
const float HIP = 0.95;

#ifdef VERTEX

void shape() {
    if (v_surface != LEG) return;
    float stride = 5.0 * time + 1.57 * sign(a_position.z) + 2.6 * a_position.x + 0.4 * transform[3].x;
    v_position += (transform[0] * 0.36 * sin(stride) + transform[1] * 0.12 * saturate(cos(stride))) * max(HIP - a_position.y, 0.0);
}

#else

// Small lettering grows bolder, so that no stroke falls between two pixels.
bool is_cut() {
    float texels = fwidth(v_data.y) * float(textureSize(font_map, 0).y);
    return v_surface == LETTERING && textureLod(font_map, v_data.xy, 0.0).r < 0.49 - min(0.012 * texels, 0.13);
}

Surface surface() {
    vec3 normal = facing_normal(), albedo = v_colour.rgb, glow = vec3(0.0);
    float blur = pixel_size(v_position), mottle = (value_noise(v_position * (v_surface == LEAF ? 7.0 : 3.0)) - 0.5) * fall(0.04, 0.2, blur);
    float snow = 0.0;
    if (v_surface == SNOW) {
        snow = 1.0;
        normal = normalize(normal + vec3(0.0, 0.15 + 0.25 * mottle, 0.0));
    } else if (v_surface == WOOD || v_surface == STONE) {
        snow = smoothstep(0.45, 0.6, normal.y + 0.5 * mottle);
    } else if (v_surface == LEAF) {
        snow = 0.03 + 0.12 * smoothstep(0.0, 0.4, mottle);
    } else if (v_surface == LOGS) {
        float course = (2.0 * fract(v_local.y * 3.0) - 1.0) * fall(0.05, 0.16, blur);
        normal = normalize(normal + vec3(0.0, 0.6 * course, 0.0));
        albedo *= 1.0 - 0.6 * square(course * course);
    } else if (v_surface == LAMP) {
        glow = albedo * (0.5 + 1.7 * lamps_lit);
    } else if (v_surface == GLOWING) {
        glow = albedo * lamps_lit * (0.35 + 1.1 * square(dot(normal, normalize(eye - v_position)))) * (1.0 + 0.4 * mottle);
    }
    albedo = mix(albedo * (1.0 + 0.4 * mottle) * sqrt(nightfall()), snow_colour(v_position.xz), snow);
    Surface it = lit_surface(albedo, normal, v_surface == METAL ? 0.7 : 0.0);
    it.dust = 0.25 * darkness() * snow;
    it.emission = glow + CANDLE * candlelight(v_position) * mix(v_colour.rgb * 1.5, vec3(0.75), snow);
    return it;
}

#endif
