layout(location = 0) in vec2 qa_position;
layout(location = 1) in vec4 qa_color;  // premultiplied

uniform mat4 qu_matrix;
uniform vec4 qu_color;
uniform vec4 qu_settings;  // w is the size of a point, in pixels

out vec4 qv_color;

void main() {
    qv_color = qa_color * qu_color;
    gl_PointSize = qu_settings.w;
    gl_Position = qu_matrix * vec4(qa_position, 0.0, 1.0);
}
