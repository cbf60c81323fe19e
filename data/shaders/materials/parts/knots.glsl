// For `Skins`: a piece of skin, bent from its instance's knot to the next one's; see src/sets/skin.rs.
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

void bend_between_knots() {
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

#endif
