// What a material says about a pixel. light.glsl then lights and fogs it.

// How much light is worked out for a surface. The less, the cheaper.
const int UNLIT = 0, LAMPLIT = 1, LIT = 2;

struct Surface {
    int lighting;
    vec3 albedo;
    // Added to the albedo for lamps and the halo, so that their light shows on what is black.
    float dust;
    vec3 normal;
    // From 0 (chalk) to 1 (glass).
    float gloss;
    // How much sun it lets through, as a leaf does.
    float through;
    // How much of the floor's mirror image it shows, and over how many picture heights that smears.
    float mirror;
    float smear;
    // Its own light. A translucent surface's is premultiplied.
    vec3 emission;
    float opacity;
    // The colour of what lies between it and the eye, and how much of it that hides.
    vec4 fog;
    // How much sun reaches it past things that are in no shadow map, such as a window's bars.
    float sunlit;
};

Surface lit_surface(vec3 albedo, vec3 normal, float gloss) {
    vec4 between = vec4(sky_colour(normalize(v_position - eye)), fog_amount(v_position));
    return Surface(LIT, albedo, 0.0, normal, gloss, 0.0, 0.0, 0.0, vec3(0.0), 1.0, between, 1.0);
}

// It makes its own light, and takes none but the lamps' and the ground's.
Surface lamplit_surface(vec3 emission, vec3 albedo, vec3 normal, float gloss) {
    Surface it = lit_surface(albedo, normal, gloss);
    it.lighting = LAMPLIT;
    it.emission = emission;
    return it;
}

// With an `opacity` of 0, it only adds light.
Surface glowing_surface(vec3 emission, float opacity) {
    Surface it = lit_surface(vec3(0.0), vec3(0.0, 1.0, 0.0), 0.0);
    it.lighting = UNLIT;
    it.emission = emission;
    it.opacity = opacity;
    return it;
}
