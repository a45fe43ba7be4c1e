// Keeps the pixels inside a rounded rectangle that is centred on the origin, or those outside it.
uniform vec4 qu_shape;  // half the width, half the height, the radius, and 1 or -1 to invert

in vec2 qv_point;
in float qv_scale;

out vec4 qo_color;

void main() {
    vec2 beyond = max(abs(qv_point / qv_scale) - qu_shape.xy + qu_shape.z, 0.0);
    bool inside = length(beyond) <= qu_shape.z && qv_scale > 0.0;
    if (inside != qu_shape.w > 0.0) discard;
    qo_color = vec4(0.0);
}
