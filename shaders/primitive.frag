uniform vec4 qu_settings;  // z is the least alpha that marks a stencil

in vec4 qv_color;

out vec4 qo_color;

void main() {
    qo_color = qv_color;
#if Q_ALPHA_TEST
    if (qo_color.a < qu_settings.z) discard;
#endif
}
