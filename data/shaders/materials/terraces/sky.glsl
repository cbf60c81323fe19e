// A ball round the eye, with its lower half pressed flat under the sea of cloud.
// Uses: terraces_dawn
#ifdef VERTEX

void shape() {
    float seabed = (cloud_level - 1.4 * BILLOW - land_origin.y) / land_scale;
    v_position.y = max(v_position.y, min(seabed, eye.y - 1.0));
}

#else

bool is_cut() { return false; }

Surface surface() {
    vec3 ray = normalize(v_position - eye), sky = horizon;
    for (int i = 0; i < int(ray.y > -0.01); i++) sky = clouded_sky(ray, !LEAN);
    sky += sunlight * 2.2 * fall(0.0125, 0.0145, distance(ray, sun_disc)) * (1.0 - storm);
    for (int i = 0; i < int(whiteout > 0.0); i++) sky = mix(sky, inside_cloud(ray), whiteout);
    Surface it = glowing_surface(sky, 1.0);
    for (int i = 0; i < int(ray.y < 0.004); i++) it.fog = dawn_air(v_position);
    it.fog.a *= fall(-0.004, 0.004, ray.y);
    return it;
}

#endif
