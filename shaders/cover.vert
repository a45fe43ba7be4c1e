// One triangle that covers the target, from three vertices with no attributes.
uniform mat4 qu_matrix;  // from clip space, for a fragment shader that wants to know where it is

out vec2 qv_point;
out float qv_scale;  // what perspective has multiplied that by

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(corner * 4.0 - 1.0, 0.0, 1.0);
    vec4 point = qu_matrix * gl_Position;
    qv_point = point.xy;
    qv_scale = point.w;
}
