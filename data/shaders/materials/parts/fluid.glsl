// The lit fluid of the neuron forest, for the two materials that show it.
uniform vec3 deep_murk;
uniform vec3 bright_murk;
// -1 or 1.
uniform float lamp_side;
// 1, or 0 for a black background.
uniform float murk_light;

// As in a microscope, the lamp keeps its place behind whatever is looked at.
vec3 lamp_behind() { return normalize(eye_forward + 0.5 * eye_up + 0.5 * lamp_side * eye_right); }

// A hue at about this luminance, so that every palette gets the same amount of light.
vec3 levelled(vec3 hue, float level) { return hue * level / (0.75 * luminance(hue) + 0.25 * brightest(hue) + 1e-6); }

// `clouds` runs from 0 to 1, and is 0.5 on average.
vec3 murk(vec3 ray, float clouds) {
    float lit = saturate(0.97 - 0.72 * distance(ray, lamp_behind()) + 0.55 * (clouds - 0.5)), lit2 = lit * lit;
    return murk_light * (levelled(zenith, 0.008) + levelled(deep_murk, 0.003 + 0.06 * lit2) + levelled(bright_murk, 0.17) * lit2 * lit2 * lit);
}
