// Lawns in the rain. Each puddle has a rim of mud.
// Uses: lots suburb_seasons suburb_puddles
#ifdef VERTEX

void shape() {}

#else

bool is_cut() { return false; }

Surface surface() {
    vec2 place = v_position.xz, blur = fwidth(place) + 1e-5;
    float grain = nap(place, blur), flood = flood_on_grass(place) + 0.06 * (1.0 - grain);
    vec3 grass = mix(grass_colour(place, blur.x) * SOAKED, vec3(0.06, 0.055, 0.03), 0.8 * smoothstep(-0.07, 0.01, flood));
    float shore = 0.004 + 0.15 * (blur.x + blur.y);
    return under_water(turf(grass * grain, 0.2), blur, smoothstep(-shore, shore, flood), 0.1, 1);
}

#endif
