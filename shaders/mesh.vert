layout(location = 0) in vec3 qa_position;
layout(location = 1) in vec3 qa_normal;  // zero for a mesh that is shaded flat
layout(location = 2) in vec4 qa_uv;
layout(location = 3) in vec4 qa_color;
layout(location = 4) in vec4 qa_joints;
layout(location = 5) in vec4 qa_weights;

uniform usampler2D qu_table0;  // the instances, and then their poses
uniform usampler2D qu_table1;  // the morph targets
uniform mat4 qu_matrix;
uniform vec3 qu_batch;  // the first instance's address, the number of morph targets, and the stride

mat3x4 rowsAt(int texel) {
    return mat3x4(Q_FLOATS(qu_table0, texel), Q_FLOATS(qu_table0, texel + 1), Q_FLOATS(qu_table0, texel + 2));
}

// By the cofactors, which keep a normal upright under any scale. The fragment shader settles its sign.
void transform(mat3x4 rows, inout vec3 position, inout vec3 normal) {
    mat3 m = mat3(rows);
    position = vec4(position, 1.0) * rows;
    normal = normal * mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

void main() {
    int first = int(qu_batch.x) + int(qu_batch.z) * gl_InstanceID;
#if Q_SKIN || Q_MORPH
    int pose = int(Q_FLOATS(qu_table0, first + 6).x);
#endif
    int targets = int(qu_batch.y);
    vec3 position = qa_position;
    vec3 normal = qa_normal;
#if Q_MORPH
    for (int i = 0; i < targets; ++i) {
        float weight = Q_FLOATS(qu_table0, pose + (i >> 2))[i & 3];
        if (weight == 0.0) continue;
        position += weight * Q_FLOATS(qu_table1, 2 * (gl_VertexID * targets + i)).xyz;
        normal += weight * Q_FLOATS(qu_table1, 2 * (gl_VertexID * targets + i) + 1).xyz;
    }
#endif
#if Q_SKIN
    mat3x4 skin = mat3x4(0.0);
    for (int i = 0; i < 4; ++i) {
        if (qa_weights[i] == 0.0) continue;
        skin += qa_weights[i] * rowsAt(pose + (targets + 3) / 4 + 3 * int(qa_joints[i]));
    }
    transform(skin, position, normal);
#endif
    transform(rowsAt(first), position, normal);
    gl_Position = qu_matrix * vec4(position, 1.0);
#if Q_NEAREST && Q_FACES_EYE
    gl_Position = q_avoidPixelCentres(gl_Position);
#endif
    gl_PointSize = 1.0;
    qv_position = vec4(position, gl_Position.z);
    qv_normal = normal / max(length(normal), 1e-30);
#if Q_TEXTURE || Q_COLOR_MAP || Q_UNITS > 1
    qv_uv = qa_uv;
#endif
    qv_color = qa_color;
    qv_tint = Q_FLOATS(qu_table0, first + 3);
#if Q_TEXTURE
    qv_source = Q_FLOATS(qu_table0, first + 4);
    qv_frame = Q_FLOATS(qu_table0, first + 5);
#endif
#if Q_CASTS
    gl_Position.z = 0.0;
#endif
}
