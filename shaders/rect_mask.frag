// Keeps the pixels inside a rounded rectangle that is centred on the origin, or those outside it.
uniform vec4 u_shape;  // half the width, half the height, the radius, and 1 or -1 to invert

in vec2 v_point;

out vec4 o_color;

void main() {
    vec2 beyond = max(abs(v_point) - u_shape.xy + u_shape.z, 0.0);
    bool inside = length(beyond) <= u_shape.z;
    if (inside != u_shape.w > 0.0) discard;
    o_color = vec4(0.0);
}
