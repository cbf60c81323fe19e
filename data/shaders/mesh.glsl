// The frame around a material. A material supplies `shape`, `is_cut` and `surface`.

#ifdef VERTEX

// The instance's transform: `transform * vec4(point, 1.0)`.
mat4x3 transform;

// May change any of the varyings, which already hold the vertex as its instance places it.
void shape();

// How the wind bends a plant here, up to about one unit.
vec3 wind(vec3 position) {
    float gust = value_noise(position.xz * 0.12 - time * vec2(0.55, 0.2));
    float flutter = sin(time * 2.6 + dot(position, vec3(1.3, 0.9, 1.7)));
    return vec3(0.9, 0.0, 0.35) * (gust * 1.4 - 0.45) + vec3(0.25, 0.12, -0.3) * flutter * gust;
}

void main() {
    int entry = first_instance + gl_InstanceID * parts + int(a_part);
    transform = transpose(mat3x4(instance_texel(entry, 0), instance_texel(entry, 1), instance_texel(entry, 2)));
    vec3 x = transform[0], y = transform[1], z = transform[2];
    vec3 normal = mat3(cross(y, z), cross(z, x), cross(x, y)) * a_normal;
    v_position = transform * vec4(a_position, 1.0);
    v_normal = normal * inversesqrt(max(dot(normal, normal), 1e-30));
    v_local = a_position;
    v_colour = instance_texel(entry, 3) * vec4(a_colour, 1.0);
    v_data = a_data;
    v_first = instance_texel(entry, 4);
    v_second = instance_texel(entry, 5);
    v_surface = int(a_surface);
    shape();
    gl_Position = view_projection * vec4(v_position, 1.0);
}

#else

// Whether there is a hole here, in shadows too.
bool is_cut();
Surface surface();

// The unit normal on the side that is seen.
vec3 facing_normal() {
    vec3 normal = v_normal * inversesqrt(max(dot(v_normal, v_normal), 1e-12));
    return gl_FrontFacing ? normal : -normal;
}

// What it writes into the stain map. `is_cut` may change it.
vec4 own_stain;

void main() {
    // A stain has the thing's own hue at full strength, unless the thing is dark.
    own_stain = vec4(v_colour.rgb / max(brightest(v_colour.rgb), 0.2), stain_depth(gl_FragCoord.z));
    bool is_gone = is_cut() || !LEAN && in_mirror * v_position.y < -0.01;
#ifdef SHAPE_ONLY
    if (is_gone) discard;
    pixel = in_stains > 0.0 ? own_stain : vec4(facing_normal(), nearness(v_position));
#else
    // Materials take derivatives, which are undefined once a neighbouring pixel is discarded.
    Surface it = surface();
    if (is_gone) discard;
    pixel = finite(vec4(seen(it), opaque > 0.0 ? nearness(v_position) : it.opacity));
#endif
}

#endif
