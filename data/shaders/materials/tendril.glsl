// A piece of skin, bent from its instance's knot to the next one's; see src/sets/skin.rs.
// The colour of spikes.
uniform vec3 accent;
uniform vec3 pale;
uniform float form_number;

const int TUBE = 0, VEIL = 1, BELL = 2, FLESH = 3;

// v_local holds metres along the body, turns round it and the radius.
// v_data holds these:
#define SPIKE_AGE v_data.x
#define COVER v_data.y
#define SHARE v_data.z
#define BREADTH v_data.w
#define LENGTH v_first.y
#define FRONT v_first.z
#define FLINCH v_colour.a

int form() { return int(form_number); }

// A sharp head and a fading tail.
float spike(float age, float tail) { return smoothstep(-0.005, 0.025, age) * exp(-max(age, 0.0) / tail); }

#ifdef VERTEX

void shape() {
    int next = first_instance + gl_InstanceID + int(v_first.w);
    mat4x3 from = transform;
    mat4x3 to = transpose(mat3x4(instance_texel(next, 0), instance_texel(next, 1), instance_texel(next, 2)));
    // A strand's last knot leads nowhere, so its piece shrinks to a ring with no area.
    float t = a_position.x * v_first.w, s = 1.0 - t;

    // A Hermite curve of place and radius together.
    mat4 ends = mat4(vec4(from[3], from[2].x), vec4(from[0], from[2].y), vec4(to[3], to[2].x), vec4(to[0], to[2].y));
    vec4 curve = ends * vec4(s * s * (1.0 + 2.0 * t), s * s * t, t * t * (3.0 - 2.0 * t), -t * t * s);
    vec4 change = ends * vec4(-6.0 * s * t, s * (1.0 - 3.0 * t), 6.0 * s * t, t * (3.0 * t - 2.0));
    vec3 along = normalize(change.xyz + 1e-7);
    vec3 side = normalize(cross(cross(along, mix(from[1], to[1], t)), along) + 1e-7), up = cross(along, side);

    float travelled = mix(v_first.x, instance_texel(next, 4).x, t);
    float sprouted = sqrt(saturate((FRONT - travelled) / (0.25 * LENGTH)));
    v_colour = mix(instance_texel(first_instance + gl_InstanceID, 3), instance_texel(next, 3), t);
    v_data = vec4(v_second.x - t * v_second.y, 1.0, travelled / LENGTH, mix(from[2].z, to[2].z, t));
    v_local = vec3(travelled, a_position.y, curve.w);

    if (form() == VEIL) {
        float across = 2.0 * a_position.y - 1.0, width = BREADTH * sprouted;
        float wound = travelled * 2.2 + LENGTH * 40.0;
        float frill = travelled * 21.0 + 4.0 * value_noise(vec2(travelled * 5.0, LENGTH * 90.0)) + sign(across);
        vec3 outward = side * cos(wound) + up * sin(wound), lift = cross(along, outward);
        v_position = curve.xyz + width * (outward * across + lift * across * across * (0.3 + 0.2 * sin(frill)));
        v_normal = lift - along * cos(frill) * across * across * width * 4.5 - outward * across * (0.6 + 0.4 * sin(frill));
        COVER = saturate(width / (2.0 * pixel_size(curve.xyz)));
        return;
    }
    vec3 outward = side * cos(TAU * a_position.y) + up * sin(TAU * a_position.y);
    float radius = max(curve.w, 0.0) * sprouted;
    if (form() == BELL) {
        float scallop = square(BREADTH * BREADTH) * cos(TAU * 12.0 * a_position.y);
        radius = curve.w * (1.04 + 0.05 * scallop);
        curve.xyz += along * radius * 0.05 * scallop;
        COVER = sprouted;
    } else {
        radius *= 1.0 + (form() == FLESH ? 0.08 : 0.3) * smoothstep(-0.08, 0.05, SPIKE_AGE) * spike(SPIKE_AGE, 0.14);
    }
    // A giant swells where it leaves the ground, like a tree.
    if (form() == FLESH) radius *= 1.0 + 0.7 * exp(-22.0 * SHARE);
    if (form() == TUBE) {
        // What is thinner than a pixel grows and dims instead, so that it does not shimmer.
        float drawn = max(radius, 0.9 * pixel_size(curve.xyz));
        COVER = sqrt(radius / drawn);
        radius = drawn;
    }
    v_position = curve.xyz + outward * radius;
    v_normal = normalize(outward * length(change.xyz) - along * change.w + 1e-9);
}

#else

bool is_cut() { return false; }

// Thin bright lines at the whole numbers, which melt into an even glow when they get too close.
float lines(float place, float width) {
    float blur = fwidth(place), gap = abs(fract(place + 0.5) - 0.5);
    return mix(fall(0.0, width + blur, gap) * width / (width + blur), width, saturate(2.0 * blur));
}

// Rows of light organs, `spacing` metres apart.
float beads(float rows, float spacing) {
    vec2 place = vec2(v_local.x / spacing, v_local.y * rows + 0.25);
    float blur = max(fwidth(place.x), 0.3 * fwidth(place.y));
    vec2 offset = (fract(place) - 0.5) * vec2(1.0, max(TAU * v_local.z / (rows * spacing), 0.5));
    return fall(0.04, 0.13 + blur, length(offset)) * fall(0.1, 0.6, blur);
}

vec4 tube_light(float facing) {
    float rim = pow(1.0 - facing, 1.6), nerve = exp(-22.0 * (1.0 - facing * facing));
    float head = spike(SPIKE_AGE, 0.06), wake = spike(SPIKE_AGE, 0.3);
    float fibres = lines(v_local.y * 5.0 + v_local.x * 7.0, 0.1);
    float thin = fall(1.0, 4.0, v_local.z / pixel_size(v_position));
    vec3 light = v_colour.rgb * mix(0.14 + 1.9 * rim + 0.35 * fibres + 0.4 * nerve, 1.05, thin);
    light *= 1.0 + 0.7 * wake + 0.8 * FLINCH;
    light += pale * (0.3 * rim * rim * rim + beads(2.0, 0.05) * (1.0 - thin) * (0.08 + 1.6 * wake));
    light += accent * (head * (2.2 + 5.0 * nerve) + wake * nerve * 0.9);
    // The growing tip is hot.
    light += accent * 1.6 * fall(0.0, 0.2, (FRONT - v_local.x) / LENGTH);
    return vec4(light, 0.3 + 0.3 * rim);
}

vec4 veil_light(float facing) {
    float across = abs(2.0 * v_local.y - 1.0), blur = fwidth(across), wake = spike(SPIKE_AGE, 0.3);
    float hem = smoothstep(0.86 - 1.5 * blur, 0.96, across) * 0.12 / (0.12 + blur);
    float pleats = lines(v_local.x * 46.0 - across * 2.0, 0.16);
    vec3 light = v_colour.rgb * (0.1 + 0.4 * square(1.0 - facing) + 0.3 * pleats * across + 0.85 * hem);
    light += accent * wake * (0.12 + 0.8 * hem) + pale * 0.12 * hem;
    return vec4(light * (1.0 + 0.8 * FLINCH), 0.1);
}

vec4 bell_light(float facing) {
    float rim = square(1.0 - facing), wake = spike(SPIKE_AGE, 0.28);
    float canals = lines(v_local.y * 24.0, 0.09) * smoothstep(0.15, 0.7, BREADTH);
    float hem = smoothstep(0.93, 0.99, BREADTH);
    float petals = exp(-square((BREADTH - 0.24 - 0.09 * cos(TAU * 4.0 * v_local.y)) * 16.0));
    vec3 light = v_colour.rgb * (0.07 + 1.1 * rim + 0.45 * canals + 0.9 * hem) + brightest(v_colour.rgb) * pale * 0.3 * rim * rim;
    light += accent * (petals * (0.25 + wake) + wake * (0.08 + 1.1 * canals + 1.5 * hem));
    // A skirt, which never grows, is dense enough to dress the legs behind it.
    float is_cloth = step(8.0, FRONT) * float(gl_FrontFacing);
    light += is_cloth * v_colour.rgb * (0.5 + 0.3 * sin(TAU * 24.0 * v_local.y));
    return vec4(light, (0.14 + 0.45 * is_cloth) * saturate(4.0 * brightest(v_colour.rgb)));
}

// Glazed like porcelain, and lit from within.
Surface flesh(float facing) {
    float rim = pow(1.0 - facing, 2.5), night = 1.0 - daylight;
    float head = spike(SPIKE_AGE, 0.14) * smoothstep(0.0, 0.1, SPIKE_AGE), wake = spike(SPIKE_AGE, 0.5);
    float flutes = lines(v_local.y * 6.0 + SHARE * 5.0, 0.07), organs = beads(3.0, 0.03 * LENGTH);
    // It warms into the accent towards the fingers, so that they show against any block.
    float hot = smoothstep(0.72, 1.0, SHARE);
    vec3 own = mix(v_colour.rgb, accent, hot);
    vec3 albedo = mix(own, pale, 0.25 * rim + 0.2 * flutes) * mix(0.85, 0.4, night);
    vec3 colour = own * (0.05 + 0.06 * hot + (0.7 + 1.4 * night) * rim + (0.1 + 0.5 * night) * flutes);
    float lamps = organs * (1.0 - 0.6 * hot);
    colour = mix(colour, mix(accent, pale, hot) * (0.9 + 2.0 * wake), lamps);
    Surface it = lit_surface(albedo * (1.0 - lamps), facing_normal(), 0.8);
    it.through = 0.3;
    it.emission = colour + accent * (head * (0.5 + 2.0 * rim) + 1.2 * wake * flutes);
    return it;
}

Surface surface() {
    float facing = min(abs(dot(facing_normal(), normalize(eye - v_position))), 1.0);
    if (form() == FLESH) return flesh(facing);
    vec4 skin = form() == TUBE ? tube_light(facing) : form() == VEIL ? veil_light(facing) : bell_light(facing);
    // What brushes the lens fades, and does not fill the picture.
    skin *= saturate(COVER) * smoothstep(0.25, 0.9, distance(eye, v_position));
    Surface it = glowing_surface(skin.rgb, skin.a);
    it.fog.a *= 0.5;
    return it;
}

#endif
