// Follows images.glsl, area.glsl, clip.glsl, glyph.glsl and mark.frag.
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
#if Q_UNITS > 1
flat in float qv_unit;
#endif
#if Q_GLYPHS > 0
flat in vec2 qv_spread;
#endif
#if Q_PATCHWORKS > 1
flat in vec3 qv_dark;
#endif
#if Q_ALPHA_TEST
uniform vec4 qu_settings;  // z is the least alpha that marks a stencil
#endif

out vec4 qo_color;

void main() {
    vec2 at = qv_uv;
#if Q_MESHES
#if Q_MARKS
    at = q_paintPoint(at);
#endif
    vec4 source = qv_source;
    vec4 stored = qv_frame;
    float wrap = qv_wrap;
    vec2 centre = q_toImage(q_wrap(at, wrap), source);
#else
    const vec4 source = vec4(0.0, 0.0, 1.0, 1.0), stored = source;
    const float wrap = 0.0;
    vec2 centre = at;
#endif
#if Q_UNITS > 1
    float unit = qv_unit;
#else
    const float unit = 0.0;
#endif
    const float level = 0.0;
    vec2 point = clamp(centre, qv_limits.xy, qv_limits.zw);
#if Q_SAMPLES
    vec4 texel = Q_FIRST_TEXEL(point);
#else
    vec4 texel = vec4(1.0);
#endif
#if Q_MESHES
    texel *= q_isWithin(centre, stored);
#endif
#if Q_AREAS
    vec2 footprint = q_footprint(q_toImage(at, source), unit);
    bool averages = q_needsAverage(at, footprint, source, wrap, unit);
#if Q_GLYPHS > 0
    averages = averages && qv_spread.x < 0.0;
#endif
#if Q_MARKS
    averages = averages && q_showsPicture();
#endif
    vec4 mean = q_averageFrame(centre, footprint, source, stored, qv_limits, wrap, unit, averages);
#if Q_INTERLOCKS
    // Two tiles that each half covered a pixel would leave a seam. So only the colour is averaged.
    mean *= texel.a / max(mean.a, 1e-6);
#endif
    if (averages) texel = mean;
#endif
#if Q_GLYPHS > 0
    // A label has one scale, and a second camera or a squashed axis may show it smaller.
    if (qv_spread.x + qv_spread.y > 0.0) {
        centre = point;
        texel = vec4(0.0);
        for (int i = 0; i < 4; ++i) {
            point = clamp(centre + qv_spread * vec2(2 * (i & 1) - 1, (i & 2) - 1), qv_limits.xy, qv_limits.zw);
            texel += 0.25 * Q_TEXEL;
        }
    }
#endif
    vec4 color = qv_color;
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
#if Q_PATCHWORKS > 1
    qo_color.rgb += (texel.a - texel.rgb) * qv_dark;
#endif
#if Q_CLIPS > 0
    float kept = q_coverClip();
    if (kept == 0.0) discard;
    qo_color *= kept;
#endif
#if Q_ALPHA_TEST
    if (qo_color.a < qu_settings.z) discard;
#endif
}
