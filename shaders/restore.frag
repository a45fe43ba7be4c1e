// Puts back what lay outside a rounded rectangle that is centred on the origin, or inside it, before
// a clip's content was drawn. Follows rounded_rect.glsl.
uniform sampler2D qu_images[2];  // what was there, and what is there now
uniform vec4 qu_shape;           // half the width, half the height, the radius, and 1 or -1 to invert
uniform vec3 qu_copy;            // where those start in gl_FragCoord, and 1 if its y runs down

in vec2 qv_point;
in float qv_scale;

out vec4 qo_color;

void main() {
    vec2 at = qv_point / qv_scale;
    float cover = q_coverRoundedRect(at, mat2(dFdx(at), dFdy(at)), vec4(-qu_shape.xy, qu_shape.xy), qu_shape.z, qu_copy.z);
    if (!(qv_scale > 0.0)) cover = 0.0;
    float kept = qu_shape.w > 0.0 ? cover : 1.0 - cover;
    if (kept == 1.0) discard;
    ivec2 texel = ivec2(gl_FragCoord.xy - qu_copy.xy);
    qo_color = mix(texelFetch(qu_images[0], texel, 0), texelFetch(qu_images[1], texel, 0), kept);
}
