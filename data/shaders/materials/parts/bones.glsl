// For a `Sculpture`. Each vertex follows three bones: their numbers are its colour and their
// weights its data.
#ifdef VERTEX

void follow_bones() {
    int first_bone = first_instance + gl_InstanceID * parts;
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 3; i++) {
        int bone = first_bone + int(a_colour[i]);
        rows += mat3x4(instance_texel(bone, 0), instance_texel(bone, 1), instance_texel(bone, 2)) * a_data[i];
    }
    v_position = vec4(a_position, 1.0) * rows;
    v_normal = vec4(a_normal, 0.0) * rows;
    v_colour = instance_texel(first_bone, 3);
}

#endif
