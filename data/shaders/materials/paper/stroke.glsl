// A piece of a stroke. Its transform's columns are four points of a Catmull-Rom curve, and it runs
// between the middle two. v_first: the half widths at its ends, and how far along the stroke they are.
// v_second: how dry the ends are, a number of its own, and 1 for pencil or 0 for a brush.
// Uses: paper_studio
// The normal of what it is drawn on. In the air it has none, and turns to the eye.
uniform vec3 ground;
// It has a hole wherever there is less ink than this.
uniform float faintest;

#define ACROSS v_data.x
#define TRAVELLED v_data.y
#define DRYNESS v_data.z
#define COVER v_data.w

#ifdef VERTEX

void shape() {
    float t = a_position.x, s = 1.0 - t;
    vec3 from = transform[1], to = transform[2];
    mat4x3 ends = mat4x3(from, 0.5 * (to - transform[0]), to, 0.5 * (transform[3] - from));
    vec3 middle = ends * vec4(s * s * (1.0 + 2.0 * t), s * s * t, t * t * (3.0 - 2.0 * t), -t * t * s);
    vec3 along = ends * vec4(-6.0 * s * t, s * (1.0 - 3.0 * t), 6.0 * s * t, t * (3.0 * t - 2.0));
    vec3 to_eye = eye - middle, facing = ground == vec3(0.0) ? normalize(to_eye) : ground;
    vec3 side = normalize(cross(along, facing) + 1e-8);
    float half_width = mix(v_first.x, v_first.y, t);
    float drawn = max(half_width, 0.7 * pixel_size(middle));
    // Later pieces lie a hair nearer, so that no two fight where they cross.
    v_position = middle + side * drawn * a_position.y + to_eye * (0.0015 + 5e-7 * float(gl_InstanceID));
    v_normal = ground == vec3(0.0) ? normalize(facing + 0.25 * side * a_position.y + vec3(0.0, 0.5, 0.0)) : ground;
    v_data = vec4(a_position.y, mix(v_first.z, v_first.w, t), mix(v_second.x, v_second.y, t), half_width / drawn);
}

#else

// How much ink the hairs of the brush, or the lead, leave here.
float load() {
    float hairs = 0.6 * value_noise(vec2(ACROSS * 9.0, TRAVELLED * 0.9) + v_second.z) + 0.4 * value_noise(vec2(ACROSS * 23.0, TRAVELLED * 3.0));
    float lead = value_noise(vec2(ACROSS * 2.0, TRAVELLED * 45.0) + v_second.z);
    float brush = smoothstep(-0.06, 0.06, hairs + 0.12 - DRYNESS - 0.4 * square(ACROSS * ACROSS));
    return mix(brush, (1.0 - DRYNESS) * (0.55 + 0.45 * lead), v_second.w);
}

bool is_cut() { return load() < faintest; }

Surface surface() {
    float cover = opaque > 0.0 ? 1.0 : load() * COVER, wet = (1.0 - v_second.w) * fall(0.0, 0.3, DRYNESS);
    float pooling = value_noise(vec2(ACROSS * 5.0, TRAVELLED * 2.0) + v_second.z);
    vec3 colour = mix(v_colour.rgb, paper, (1.0 - v_second.w) * DRYNESS * (0.03 + 0.3 * pooling * DRYNESS));
    // A wet brush leaves its pigment in clouds, and thickest along its edges.
    float density = 0.35 + 0.6 * value_noise(vec2(ACROSS * 1.6, TRAVELLED * 11.0) + v_second.z) + 0.25 * pooling + 0.8 * power(abs(ACROSS), 7.0);
    colour = pow(max(colour, 1e-3), vec3(mix(1.0, density, opaque * smoothstep(0.12, 0.4, brightest(colour)))));
    Surface it = desk_surface(colour * cover, normalize(v_normal), 0.4 * wet);
    it.opacity = cover;
    it.emission = colour * GLOW_OF_CARD * opaque;
    return it;
}

#endif
