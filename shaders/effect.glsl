// What comes before a user's code in both stages, after images.glsl. Q_PASSED is `out` or `in`.
// Rectangles are in the image's own 0 to 1.
Q_PASSED vec2 qv_uv;
Q_PASSED vec4 qv_color;
flat Q_PASSED vec4 qv_source;
flat Q_PASSED vec4 qv_frame;
flat Q_PASSED vec4 qv_limits;
flat Q_PASSED vec4 qv_ownLimits;  // narrower for a part of a sliced sprite
flat Q_PASSED vec2 qv_unitAndWrap;
flat Q_PASSED vec2 frameSize;
const float Q_GLYPH_WRAP = -2.25;  // clear outside its frame, and never averaged

#if Q_AREAS && !Q_VERTEX
vec2 q_pixelInImage;  // the footprint of the fragment's own sample, which all of its others take
#endif

// `isFirst` is a constant: whether this is the sample that every fragment starts with.
vec4 q_sample(vec2 at, vec4 limits, bool isFirst) {
#if Q_MARKS && !Q_VERTEX
    // A shape has only its paint to sample, and only where that lies.
    at = q_paintPoint(at);
#endif
    float unit = qv_unitAndWrap.x;
    float wrap = qv_unitAndWrap.y;
    vec2 centre = q_toImage(q_wrap(at, wrap), qv_source);
    vec2 point = clamp(centre, limits.xy, limits.zw);
    const float level = 0.0;
    vec4 texel = (isFirst ? Q_FIRST_TEXEL(point) : Q_TEXEL);
#if Q_GLYPHS > 1 && !Q_VERTEX
    texel = q_coverField(texel);
#endif
    float within = q_isWithin(centre, qv_frame);
    texel *= within;
#if Q_AREAS && !Q_VERTEX
    // To an effect, an image that is not filtered may be a table, whose values must not be mixed.
    bool averages = q_needsAverage(at, q_pixelInImage, qv_source, wrap, unit) &&
        wrap != Q_GLYPH_WRAP && !q_isNearestUnit(unit);
#if Q_MARKS
    averages = averages && q_showsPicture();
#endif
    vec4 mean = q_averageFrame(centre, q_pixelInImage, qv_source, qv_frame, limits, wrap, unit, averages);
    if (averages) texel = wrap > -1.5 ? mean * within : mean;
#endif
#if Q_MARKS && !Q_VERTEX
    if (q_isPlainMark()) texel = vec4(1.0);
#endif
    return texel;
}

#if Q_HOOKS
vec2 uv;

// Hooks see the tint, and the opacity is applied to what they return.
vec4 q_tint() {
    return vec4(qv_color.rgb / max(qv_color.a, 1e-6), 1.0);
}

vec4 sampleTexture(vec2 at) {
    return q_sample(at, qv_limits, false) * q_tint();
}
#else
vec4 sampleTexture(vec2 at) {
    return q_sample(at, qv_limits, false);
}
#endif
