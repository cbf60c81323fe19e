// A quad over each lamp, which adds the light that the mist turns towards the eye. `picture` holds
// the surfaces.

flat VARYING int v_lamp;
flat VARYING float v_brightness;
VARYING vec2 v_place;

#ifdef VERTEX

// Where a sphere's two edges lie along one axis of the picture, from -1 to 1.
vec2 edges(float across, float ahead, float radius, float half_size) {
    float apart = length(vec2(across, ahead));
    if (apart <= radius) return vec2(-1.0, 1.0);
    vec2 angles = atan(across, ahead) + asin(radius / apart) * vec2(-1.0, 1.0);
    return clamp(tan(clamp(angles, -1.55, 1.55)) / half_size, -1.0, 1.0);
}

void main() {
    v_lamp = gl_InstanceID;
    vec4 bounds = instance_texel(first_lamp + v_lamp, 3);
    v_brightness = instance_texel(first_lamp + v_lamp, 4).x * mist * (1.0 - fog_amount(bounds.xyz));
    vec3 centre = (bounds.xyz - eye) * mat3(eye_right, eye_up, eye_forward);
    vec2 x = edges(centre.x, centre.z, bounds.w, half_extent.x), y = edges(centre.y, centre.z, bounds.w, half_extent.y);
    v_place = mix(vec2(x[0], y[0]), vec2(x[1], y[1]), a_position.xy * 0.5 + 0.5);
    gl_Position = vec4(v_place * step(1e-9, v_brightness), 1.0, 1.0);
}

#else

// The stretch of a ray, from `origin` relative to the lamp, that may lie in its cone.
vec2 within_cone(Lamp lamp, vec3 origin, vec3 ray) {
    const float FAR = 1e5;
    float climb = dot(ray, lamp.aim), height = dot(origin, lamp.aim), cone2 = square(lamp.cone);
    float a = climb * climb - cone2, b = climb * height - cone2 * dot(ray, origin), c = height * height - cone2 * dot(origin, origin);
    if (lamp.cone < 0.0 || abs(a) < 1e-5) return vec2(-FAR, FAR);
    vec2 roots = -b / a + sqrt(max(b * b - a * c, 0.0)) / abs(a) * vec2(-1.0, 1.0);
    return a < 0.0 ? roots : climb > 0.0 ? vec2(roots[1], FAR) : vec2(-FAR, roots[0]);
}

void main() {
    Lamp lamp = lamp_numbered(v_lamp);
    vec3 ray = normalize(eye_forward + mat2x3(eye_right, eye_up) * (v_place * half_extent)), origin = eye - lamp.position;
    float near = texelFetch(picture, ivec2((v_place * 0.5 + 0.5) * vec2(textureSize(picture, 0))), 0).a;
    float closest = -dot(origin, ray), miss2 = max(dot(origin, origin) - closest * closest, 0.0);
    float half_chord = sqrt(max(square(lamp.reach) - miss2, 0.0));
    vec2 cone = within_cone(lamp, origin, ray);
    float from = max(max(closest - half_chord, cone[0]), 0.0);
    float to = max(min(min(closest + half_chord, cone[1]), distance_along(ray, near)), from);

    // The fall-off sums to an arc tangent. Three samples, evenly spread in that angle, add the shade.
    float core = sqrt(miss2 + square(lamp.radius));
    vec2 angles = atan((vec2(from, to) - closest) / core);
    vec3 along = closest + core * tan(mix(vec3(angles[0]), vec3(angles[1]), vec3(1.0, 3.0, 5.0) / 6.0));
    float shade = 0.0;
    for (int i = 0; i < 3; i++) shade += lamp_shade(lamp, origin + ray * along[i]);
    // The wide faint skirts of many lamps would add up to a grey veil, so they are drawn in.
    if (lamp.cone < 0.0) shade *= 0.7 * lamp.radius / core;
    float sum = square(lamp.radius) * (angles[1] - angles[0]) / core * shade / 3.0;
    pixel = finite(vec4(lamp.colour * sum * v_brightness, 0.0));
}

#endif
