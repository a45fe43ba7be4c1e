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

#if Q_MIPMAPS && !Q_VERTEX
#define Q_READ(image) textureGrad(image, point, across, down)
#else
#define Q_READ(image) textureLod(image, point, 0.0)
#endif

// `isFirst` is a constant: whether this is the sample that every fragment starts with.
vec4 q_sample(vec2 at, vec4 limits, bool isFirst) {
#if Q_MARKS && !Q_VERTEX
    // A shape has only its paint to sample, and only where that lies.
    at = q_paintPoint(at);
#endif
#if Q_MIPMAPS && !Q_VERTEX
    vec2 across = dFdx(q_toImage(at, qv_source));
    vec2 down = dFdy(q_toImage(at, qv_source));
#endif
    vec2 point = q_toImage(q_wrap(at, qv_unitAndWrap.y), qv_source);
    float within = q_isWithin(point, qv_frame);
    point = clamp(point, limits.xy, limits.zw);
    float unit = qv_unitAndWrap.x;
    vec4 texel = (isFirst ? Q_FIRST_TEXEL(point) : Q_TEXEL);
#if Q_GLYPHS > 1 && !Q_VERTEX
    texel = q_coverField(texel);
#endif
    texel *= within;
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
