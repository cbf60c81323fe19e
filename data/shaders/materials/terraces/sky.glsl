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
    vec3 ray = normalize(v_position - eye), sky = clouded_sky(ray);
    sky += sunlight * 2.2 * fall(0.0125, 0.0145, distance(ray, sun_disc)) * (1.0 - storm);
    Surface it = glowing_surface(mix(sky, inside_cloud(ray), whiteout), 1.0);
    it.fog = dawn_air(v_position);
    it.fog.a *= fall(-0.004, 0.004, ray.y);
    return it;
}

#endif
