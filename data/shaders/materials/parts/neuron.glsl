// For the neurons of a `Thicket`: prunes and sways their twigs, and swells the axon where a pulse is.
//
// A vertex has its distance from the soma along its limb, its gauge, its limb and its radius.
// An instance's glow is the age of its last flare. Its first data holds three pulses and the growth
// of its dendrites.

// Where it is in the model.
uniform vec3 soma;
// The gauge of twig that is drawn in, for each metre from the eye.
uniform float thinning;

flat VARYING vec3 v_soma;
// The share of its thickness that a limb keeps.
VARYING float v_kept;

const float SOMA = -1.0, AXON = -2.0;

// How far a point of the axon lies behind a pulse. A pulse's sign is its heading.
float behind(float pulse, float outward) {
    return pulse == 0.0 ? -100.0 : sign(pulse) * (abs(pulse) - 10.0 - outward);
}

// The hot heads of the pulses at a point of the axon, and their cooling tails.
vec2 pulses(float outward) {
    vec3 lag = vec3(behind(v_first.x, outward), behind(v_first.y, outward), behind(v_first.z, outward));
    vec3 tails = smoothstep(-0.35, 0.0, lag) * pow(clamp(1.0 - lag / 3.9, 0.0, 1.0), vec3(3.0));
    return vec2(dot(exp(-lag * lag * 9.0), vec3(1.0)), dot(tails, vec3(1.0)));
}

#ifdef VERTEX

void grow_neuron() {
    v_soma = transform * vec4(soma, 1.0);
    v_kept = 1.0;
    float outward = a_data.x, limb = a_data.z, swell = 0.0;
    if (limb >= 0.0) {
        // `Growth` in src/neurons/network.rs.
        int steps = (int(v_first.w) >> (3 * int(limb + 0.5))) & 7;
        float limit = steps == 7 ? 100.0 : 1.5 + 0.55 * float(steps);
        // No further than the coarsest of the `DETAILS` in src/neurons/skin.rs needs.
        float finest = min(thinning * distance(v_soma, eye), 0.04);
        v_kept = pow(saturate((limit - outward) / min(limit - 0.8, 2.5)), 0.85);
        v_kept *= smoothstep(finest, finest + 0.35 * finest + 0.002, a_data.y);
        vec3 current = sin(v_position.yzx * 0.8 + time * vec3(0.7, 0.5, 0.6) + v_soma);
        v_position += current * 0.06 * smoothstep(1.2, 4.5, outward);
    } else if (limb == AXON) {
        swell = 0.55 * min(pulses(outward).x, 1.0);
    }
    v_position += v_normal * a_data.w * (v_kept - 1.0 + swell);
}

#endif
