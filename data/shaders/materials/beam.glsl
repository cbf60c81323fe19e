// An evenly bright quad of added light.
#ifdef VERTEX

void shape() {}

#else

// Light has no surface for the lens to focus on.
#ifdef SHAPE_ONLY
bool is_cut() { return true; }
#else
bool is_cut() { return false; }
#endif

Surface surface() { return glowing_surface(v_colour.rgb, 0.0); }

#endif
