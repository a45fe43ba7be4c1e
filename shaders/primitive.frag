uniform vec4 u_settings;  // z is the least alpha that marks a stencil

in vec4 v_color;

out vec4 o_color;

void main() {
    o_color = v_color;
#if ALPHA_TEST
    if (o_color.a < u_settings.z) discard;
#endif
}
