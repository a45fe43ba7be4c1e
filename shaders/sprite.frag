// Follows images.glsl, clip.glsl, glyph.glsl and mark.frag.
in vec2 qv_uv;
flat in vec4 qv_limits;
#if Q_MESHES
in vec4 qv_color;
flat in vec4 qv_source;
flat in vec4 qv_frame;
flat in float qv_wrap;
#else
flat in vec4 qv_color;
#endif
#if Q_MIPMAPS
#define Q_READ(image) textureGrad(image, uv, across, down)
#else
#define Q_READ(image) textureLod(image, uv, 0.0)
#endif
#if Q_UNITS > 1
flat in float qv_unit;
#endif
#if Q_GLYPHS > 0
flat in vec2 qv_spread;
#endif
#if Q_ALPHA_TEST
uniform vec4 qu_settings;  // z is the least alpha that marks a stencil
#endif

out vec4 qo_color;

void main() {
    vec2 uv = qv_uv;
    vec4 color = qv_color;
#if Q_MESHES
#if Q_MARKS
    uv = q_paintPoint(uv);
#endif
    vec2 unwrapped = q_toImage(uv, qv_source);
    uv = q_toImage(q_wrap(uv, qv_wrap), qv_source);
    color *= q_isWithin(uv, qv_frame);
#endif
    uv = clamp(uv, qv_limits.xy, qv_limits.zw);
#if Q_MIPMAPS
#if !Q_MESHES
    vec2 unwrapped = uv;
#endif
    // Where a frame repeats, the coordinates jump, and that must not choose the smallest mipmap.
    vec2 across = dFdx(unwrapped);
    vec2 down = dFdy(unwrapped);
#endif
#if Q_UNITS > 1
    float unit = qv_unit;
#endif
#if Q_SAMPLES
    vec4 texel = Q_FIRST_TEXEL(uv);
#else
    vec4 texel = vec4(1.0);
#endif
#if Q_GLYPHS > 0
    // A label has one scale, and a second camera or a squashed axis may show it smaller.
    if (qv_spread != vec2(0.0)) {
        vec2 centre = uv;
        texel = vec4(0.0);
        for (int i = 0; i < 4; ++i) {
            uv = clamp(centre + qv_spread * vec2(2 * (i & 1) - 1, (i & 2) - 1), qv_limits.xy, qv_limits.zw);
            texel += 0.25 * Q_TEXEL;
        }
    }
#endif
#if Q_GLYPHS > 1
    texel = q_coverField(texel);
#endif
#if Q_MARKS
    vec2 cover = q_coverMark(color.a);
    qo_color = (q_isPlainMark() ? color : texel * color) * cover.x;
#if Q_BOXES
    vec4 stroke = vec4(qv_markWords.wwww >> uvec4(0, 8, 16, 24) & 255u) * (cover.y / 255.0);
    qo_color = stroke + qo_color * (1.0 - stroke.a);
#endif
#else
    qo_color = texel * color;
#endif
#if Q_CLIPS > 0
    if (q_isClipped()) discard;
#endif
#if Q_ALPHA_TEST
    if (qo_color.a < qu_settings.z) discard;
#endif
}
