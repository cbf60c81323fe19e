// A neuron in pen and ink. Its skin is pushed out by the width of the pen, and what lies that near to
// the silhouette is the outline, so the line needs no second pass and can swell as a nib's does.
// Uses: neuron paper_studio paper_plate
// Where the ink has faded into the sheet.
uniform float fading_distance;
// 1 turns the paper black and the ink white, and keeps the hues.
uniform float is_negative;
uniform vec3 first_wash;
uniform vec3 second_wash;

// Of the limb and of the pen, in metres.
VARYING vec2 v_radii;

vec3 plate_lamp() { return normalize(0.65 * eye_up - 0.6 * eye_right - 0.45 * eye_forward); }

// How far back a point seems. A long lens stands far off, and its subject should still be bold.
float receded(float away) { return away - max(focus - 6.0, 0.0); }

#ifdef VERTEX

void shape() {
    grow_neuron();
    float away = distance(v_position, eye), height = 2.0 * half_extent.y * away;
    // The line is bold near by and on the side away from the light.
    float pressure = (0.7 + 0.6 * value_noise(a_position * 4.0)) * (1.0 - 0.5 * dot(v_normal, plate_lamp()));
    float pen = height * max(pressure * mix(0.0058, 0.0011, smoothstep(1.0, 13.0, max(receded(away), min(away, 4.0)))), 0.55 / screen.y);
    v_radii = vec2(mix(0.55, max(a_data.w * v_kept, 0.002), smoothstep(0.6, 1.15, a_data.x) * step(1e-5, a_data.w)), pen);
    v_position += v_normal * 0.6 * pen * smoothstep(0.0, 0.3, v_kept);
}

#else

bool is_cut() { return v_kept < 0.02; }

// Dots of the pen, one in each cube of space.
float stipple(vec3 place, float darkness, float blur) {
    vec4 luck = random_at(floor(place.xy) + floor(place.z) * vec2(37.0, 71.0));
    return fall(-blur, blur, distance(fract(place), 0.35 + 0.3 * luck.xyz) - 0.36 * darkness) * fall(0.3, 0.8, blur);
}

Surface surface() {
    vec3 ray = normalize(v_position - eye), normal = facing_normal(), from_soma = v_position - v_soma;
    vec2 place = on_plate(ray);
    float away = distance(v_position, eye), blur = pixel_size(v_position), outward = v_data.x, age = v_colour.a;
    float body = fall(0.6, 1.2, outward), is_near = fall(5.0, 15.0, receded(away));
    float shade = saturate(0.55 - 0.65 * dot(normal, plate_lamp()));

    float facing = saturate(dot(normal, -ray)), from_rim = (v_radii.x + v_radii.y) * (1.0 - sqrt(1.0 - facing * facing));
    float outline = fall(-0.6 * blur, 0.6 * blur, from_rim - v_radii.y);

    // An engraver's lines run round a limb, and over a soma in two directions.
    float waver = 0.012 * value_noise(v_local * 9.0);
    float around = mix(outward, dot(v_local, vec3(0.6, 0.64, 0.48)), step(0.5, body)) + waver;
    float hatched = hatching(around, 0.62 * smoothstep(0.3, 1.0, shade));
    hatched = max(hatched, hatching(dot(v_local, vec3(-0.7, 0.1, 0.7)) + waver, 0.45 * body * smoothstep(0.65, 1.0, shade)));

    vec3 aside = 0.2 * (random_at(vec2(v_second.x, 9.0)).xyz - 0.5);
    float miss = length(cross(from_soma - aside, ray)) + 0.06 * value_noise(v_local * 6.0), nucleus = body * fall(-blur, blur, miss - 0.24);
    float kernel = length(cross(from_soma - 1.6 * aside, ray)) + 0.03 * value_noise(v_local * 30.0);
    float organs = body * max(line_cover(miss - 0.24, 0.006, blur), max(line_cover(kernel - 0.055, 0.005, blur), 0.6 * step(kernel, 0.055)));
    float dots = stipple(v_local * 30.0, body * (0.3 + 0.35 * nucleus + 0.65 * value_noise(v_local * 6.0)), 30.0 * blur);
    float inked = max(max(outline, organs), max(hatched * (1.0 - nucleus), dots) * mix(0.4, 0.9, is_near));

    // A drop runs along the axon and leaves it wet. A flare bleeds out along the dendrites, and dries.
    float cloud = value_noise(v_local * 3.5 + v_second.x), shaft = v_data.z < -1.5 ? smoothstep(0.95, 1.5, outward) : 0.0;
    float behind_front = 3.2 * sqrt(age) - outward + 0.5 * cloud - 0.25;
    float bled = smoothstep(0.0, 0.05, behind_front) * (0.75 + exp(-4.0 * abs(behind_front))) * fall(0.3, 2.4, age) * (1.0 - shaft);
    vec2 pulse = pulses(outward) * shaft;
    float pigment = saturate(1.5 * pulse.x + 1.4 * pulse.y + bled * (0.5 + 0.5 * cloud) + 0.4 * bled * nucleus);
    vec3 wash = mix(first_wash, second_wash, smoothstep(0.4, 0.6, value_noise(v_position * 0.2)));
    vec3 sheet = plate_paper(place);
    vec3 colour = sheet * pow(max(wash, 0.01), vec3((0.75 * cloud * cloud + 0.25 * shade + 0.55 * nucleus) * (1.0 - pigment)));
    colour *= pow(max(accent, 0.01), vec3(1.1 * pigment));
    colour = mix(colour, mix(ink, accent * 0.6, pigment * (1.0 - is_near * outline)), inked);

    // Distance thins the ink to sepia, and then to nothing. Pigment carries further.
    float shown = exp(-power(max(receded(away) - 5.0, 0.0) / mix(9.5, 18.0, pigment), 1.15)) * fall(0.6, 1.0, away / fading_distance);
    vec3 kept = pow(max(colour / sheet, 0.002), shown * mix(vec3(0.7, 0.95, 1.2), vec3(1.0), shown));
    if (is_negative > 0.0) return lit_at_corners(paper * max(kept + 1.0 - brightest(kept) - min(kept.r, min(kept.g, kept.b)), 0.0));
    return lit_at_corners(sheet * kept * plate_light(place));
}

#endif
