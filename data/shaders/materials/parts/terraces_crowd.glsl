// Things that stand many deep. At `low` their air is worked out at their corners, as a pixel's is dear.
// It needs `terraces_dawn`.

// Premultiplied.
VARYING vec4 v_air;

#ifdef VERTEX

void join_the_crowd() {
    v_air = LEAN ? dawn_air(v_position) : vec4(0.0);
    v_air.rgb *= v_air.a;
}

#else

vec4 crowd_air() { return LEAN ? vec4(v_air.rgb / max(v_air.a, 1e-4), v_air.a) : dawn_air(v_position); }

Surface crowded_surface(vec3 albedo, vec3 normal, float through) {
    Surface it = unfogged_surface(albedo, normal, through);
    it.fog = crowd_air();
    return it;
}

#endif
