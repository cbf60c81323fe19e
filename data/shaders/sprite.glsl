// The frame around a disc that faces the camera. It supplies `shade`.

// From -1 to 1 across the disc.
VARYING vec2 v_corner;
VARYING vec3 v_position;
flat VARYING vec4 v_colour;
flat VARYING vec4 v_sphere;

#ifdef VERTEX
void main() {
    int entry = first_instance + gl_InstanceID;
    v_sphere = instance_texel(entry, 0);
    v_colour = instance_texel(entry, 1);
    vec3 streak = instance_texel(entry, 2).xyz;
    // What is smaller than a pixel or two grows and dims instead, so that it does not twinkle.
    float radius = max(v_sphere.w, 1.6 * pixel_size(v_sphere.xyz));
    v_colour.a *= square(v_sphere.w / radius) * (1.0 - fog_amount(v_sphere.xyz));
    v_colour.a *= smoothstep(near_plane, 4.0 * near_plane, dot(v_sphere.xyz - eye, eye_forward));

    vec2 seen = vec2(dot(streak, eye_right), dot(streak, eye_up));
    vec2 along = length(seen) > 1e-5 ? normalize(seen) : vec2(1.0, 0.0);
    vec2 offset = along * a_position.x * (radius + length(seen)) + vec2(-along.y, along.x) * a_position.y * radius;
    v_corner = a_position.xy;
    v_position = v_sphere.xyz + eye_right * offset.x + eye_up * offset.y;
    // Drawn nearer than it is, at the same size, so that the floor does not slice it.
    float nearer = min(radius / distance(eye, v_sphere.xyz), 0.5);
    gl_Position = view_projection * vec4(mix(v_position, eye, nearer), 1.0);
}
#else
vec4 shade();
void main() { pixel = finite(shade() * v_colour.a); }
#endif
