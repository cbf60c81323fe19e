// The sun and its sky, behind the clouds in `picture`.
#ifdef FRAGMENT

vec4 shade() {
    vec3 direction = normalize(ray_through(v_uv));
    vec3 sky = sky_gradient(direction) + sunlight * 4.0 * smoothstep(0.99955, 0.99975, dot(direction, sun));
    vec4 cloud = clouds > 0.0 && in_mirror == 0.0 ? textureLod(picture, v_uv, 0.0) : vec4(0.0);
    return finite(vec4(sky * (1.0 - cloud.a) + cloud.rgb, 0.0));
}

#endif
