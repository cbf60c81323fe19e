// Open water.
// Uses: lots coast_water
#ifdef VERTEX

void shape() { v_image = vec2(0.0); }

#else

bool is_cut() { return false; }

Surface surface() { return sea(vec3(0.0), 0.0, 0.0); }

#endif
