layout(location = 0) in vec2 a_position;
layout(location = 1) in vec4 a_color;  // premultiplied

uniform mat4 u_matrix;
uniform vec4 u_color;
uniform vec4 u_settings;  // w is the size of a point, in pixels

out vec4 v_color;

void main() {
    v_color = a_color * u_color;
    gl_PointSize = u_settings.w;
    gl_Position = u_matrix * vec4(a_position, 0.0, 1.0);
}
