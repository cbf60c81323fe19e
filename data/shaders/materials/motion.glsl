// How far a moving thing has come across the picture since the shutter opened. The instance's last
// three texels are its earlier transform. post/motion_blur.glsl reads the result.

VARYING vec4 v_seen_now;
VARYING vec4 v_seen_earlier;

#ifdef VERTEX

void shape() {
    int entry = first_instance + gl_InstanceID * parts + int(a_part);
    vec3 earlier = vec4(a_position, 1.0) * mat3x4(instance_texel(entry, 3), v_first, v_second);
    v_seen_now = view_projection * vec4(v_position, 1.0);
    v_seen_earlier = earlier_view_projection * vec4(earlier, 1.0);
    // Its leading half is pulled ahead and the rest back, so that it covers all that its blur reaches.
    vec3 moved = (v_position - earlier) * SHUTTER;
    v_position += 0.5 * moved * sign(dot(v_position - transform[3], moved));
}

#else

bool is_cut() { return false; }

// Blue is 1, so that a filtered edge can be divided out again.
Surface surface() {
    Surface it = glowing_surface(vec3(0.5 + streak(v_seen_now, v_seen_earlier) / (2.0 * LONGEST_STREAK), 1.0), 1.0);
    it.fog.a = 0.0;
    return it;
}

#endif
