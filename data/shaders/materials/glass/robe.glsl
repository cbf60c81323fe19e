// A black robe. v_first holds where the hips are and how much of the dancer has come; v_second how
// far they have lately moved, and turned. The colour is that of its trimming.
// Uses: glass_jewels glass_nave bones

// The height of the waist as it was fitted, in metres.
const float WAIST = 1.15;

// From -1 to 1, round the body.
float folds(vec3 fitted) {
    float around = atan(fitted.x, fitted.z + 1e-6);
    return sin(11.0 * around + 1.7 * sin(3.0 * around + 1.5 * fitted.y) + 2.5 * v_second.w * (WAIST - fitted.y));
}

#ifdef VERTEX

// The skirt hangs in folds, trails behind the hips, and flies out in a turn.
void shape() {
    follow_bones();
    float down = saturate(1.0 - a_position.y / WAIST), whirl = abs(v_second.w);
    vec3 outward = normalize((v_position - v_first.xyz) * vec3(1.0, 0.0, 1.0) + 1e-5);
    float fold = folds(a_position) * down * (1.0 + 1.5 * whirl);
    v_position += outward * (0.035 * fold + 0.5 * whirl * down * down) - v_second.xyz * vec3(0.8, 0.0, 0.8) * down * down;
    v_position.y += (0.25 + 0.05 * fold) * whirl * down * down * down;
}

#else

// Above 0 where the smoke has thickened into cloth, from the hem up.
float gathered() { return v_first.w * 1.25 - 0.5 * v_local.y - 0.25 * fractal(v_local * vec3(14.0, 4.0, 14.0)); }

bool is_cut() { return v_first.w < 1.0 && gathered() < 0.0; }

Surface surface() {
    vec3 normal = facing_normal(), view = normalize(eye - v_position);
    float down = saturate(1.25 - v_local.y / WAIST), fold = folds(v_local);
    normal = normalize(normal + cross(normal, vec3(0.0, 1.0, 0.0)) * fold * 0.9 * sqrt(down) * step(abs(v_local.x), 0.6));
    float rim = power(1.0 - saturate(dot(normal, view)), 3.0);
    // There is nobody in the hood.
    float hollow = fall(0.85, 1.0, length((v_local.xy - vec2(0.0, 1.69)) / vec2(0.075, 0.115))) * step(0.03, v_local.z);
    float trimming = fall(0.022, 0.028, abs(abs(v_local.x) - 0.085)) * step(0.0, v_local.z) * step(v_local.y, 1.5) + fall(0.025, 0.03, abs(v_local.y - 0.14));
    Surface it = in_the_nave(mix(vec3(0.012), 0.12 * v_colour.rgb + 0.02, saturate(trimming)) * (1.0 - hollow), normal, 0.0);
    // Velvet shines only along its edges.
    it.emission += rim * (1.0 - hollow) * (0.7 * sunbeam(v_position + 0.5 * sun, normal) + 0.16 * jewel(0.85 + 0.2 * normal.x)) * saturate(0.6 + dot(normal, sun));
    if (v_first.w < 1.0) it.emission += incandescent(fall(0.0, 0.12, gathered()));
    return it;
}

#endif
