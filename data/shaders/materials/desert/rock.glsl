// Bedded sandstone: cliffs (STONE), the scree under them (ASPHALT), and worn rocks close by (PLASTER).
// Uses: lots desert_air
#ifdef VERTEX

// A mesh that reaches farther than this is the horizon, and keeps its distance from the eye.
const float HORIZON = 500.0;
// Things change sides at half the world's period, so they have sunk from sight by then.
const float SINKING = 345.0, SUNK = 414.0;

void shape() {
    if (length(a_position.xz) > HORIZON) {
        v_position = a_position + vec3(eye.x, 0.0, road);
    } else {
        float sunk = smoothstep(SINKING, SUNK, abs(transform[3].x - eye.x));
        v_position.y = mix(v_position.y, -3.0, sunk);
        v_local += fract(transform[3].z * 0.37) * vec3(90.0, 0.0, 50.0);
    }
    if (v_surface == PLASTER) {
        vec3 p = v_local * 0.55;
        v_position += (vec3(value_noise(p), value_noise(p + 19.0), value_noise(p + 41.0)) - 0.5) * vec3(1.1, 0.4, 1.1) * length(transform[0]);
    }
}

#else

bool is_cut() { return false; }

Surface surface() {
    bool is_worn = v_surface == PLASTER;
    float scale = is_worn ? 7.0 : 1.0, is_cliff = float(v_surface == STONE);
    vec3 p = v_local * scale, normal = facing_normal();
    float blur = length(fwidth(p)) * 0.6, steep = 1.0 - square(normal.y);
    float lumps = value_noise(p * 0.07), level = p.y + 3.0 * lumps;
    float beds = value_noise(vec2(level * 0.17, 3.5));
    float ledges = (value_noise(vec2(level * 0.8, 9.5 + 0.6 * lumps)) - 0.5) * fall(0.6, 2.2, blur);
    // Water has run down the cliffs, and left flutes and dark varnish.
    vec3 running = p * vec3(0.24, is_worn ? 0.3 : 0.022, 0.24);
    float flutes = value_noise(running), sharp = fall(1.5, 5.0, blur);
    float towards_sun = LEAN ? flutes - 0.5 : value_noise(running + 0.35 * sun) - flutes;

    vec3 albedo = mix(vec3(0.28, 0.068, 0.03), vec3(0.5, 0.16, 0.055), smoothstep(0.25, 0.6, mix(beds, 0.55, 0.35 * is_cliff)));
    albedo = mix(albedo, vec3(0.62, 0.36, 0.19), smoothstep(0.7, 0.78, beds) * (0.8 - 0.35 * is_cliff));
    albedo *= (1.0 + 0.4 * ledges * (1.0 - 0.5 * is_cliff)) * (1.0 - 0.42 * is_cliff * steep * fall(0.2, 0.45, flutes) * sharp);
    albedo = mix(albedo, vec3(0.44, 0.18, 0.07), 0.7 * smoothstep(0.8, 0.97, normal.y));
    if (!LEAN) albedo *= 1.0 + 0.22 * (value_noise(p * 1.1) - 0.5) * fall(0.3, 1.0, blur);

    normal = normalize(normal + vec3(0.0, (is_worn ? 1.2 : 0.7) * ledges * steep, 0.0) - sun * towards_sun * sharp * (0.5 + 0.6 * is_cliff));
    Surface it = lit_surface(albedo * v_colour.rgb, normal, 0.0);
    // Clear air turns far rock violet, which parts it from the house.
    float far = smoothstep(30.0, 450.0, distance(v_position, eye)) * (1.0 - mood.y);
    it.albedo *= 1.0 - 0.3 * far;
    it.emission = far * (0.2 * zenith + vec3(0.025, 0.012, 0.035));
    // Dust lies low, so in a storm the summits stand out of it.
    it.fog.a *= 1.0 - (0.1 + 0.25 * mood.y) * smoothstep(0.0, 70.0, v_position.y);
    it.fog.a = mix(it.fog.a, 1.0, 0.9 * mirage(v_position));
    return it;
}

#endif
