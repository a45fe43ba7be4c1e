// What keeps a GlyphQuad sharp, in both stages. Q_GLYPHS is 1 if a draw has glyphs, and 2 if any is a
// distance field.
#if Q_GLYPHS > 1
flat Q_PASSED vec3 qv_field;  // its kind; and coverage is y times the distance, plus z
#endif

#if Q_GLYPHS > 0 && Q_VERTEX
// A label that shows one texel to a pixel moves to the nearest whole pixel, where it is sharp.
// Returns that move, in clip space. Every vertex calls it, whether it is a glyph's or not.
vec2 q_placeGlyph(mat4 matrix, mat2 toPixels) {
    vec2 texels = abs(q_paint.zw);
#if Q_GLYPHS > 1
    qv_field = vec3(0.0);
#endif
    if (q_point.w != Q_GLYPH) return vec2(0.0);
#if Q_GLYPHS > 1
    float range = q_edge.y;
    float spread = q_edge.z;
    float texelsToPixel = sqrt(texels.x * texels.y / abs(determinant(toPixels)));
    float fade = min(texelsToPixel + q_edge.w, abs(range) - 2.0 * spread);
    if (q_edge.x > 0.0) qv_field = vec3(q_edge.x, range / fade, (spread - 0.5 * range) / fade + 0.5);
#endif
    vec4 sides = abs(vec4(toPixels[0], toPixels[1]));
    vec4 error = abs((sides.x > sides.y ? sides : sides.yxwz) - vec4(texels.x, 0.0, 0.0, texels.y));
    bool isInPlane = Q_TILTS == 0 || abs(matrix[0].w) + abs(matrix[1].w) + abs(matrix[3].w - 1.0) < 1e-6;
    if (q_edge.x > 0.0 || !isInPlane || any(greaterThan(error, vec4(0.1)))) return vec2(0.0);
    // Counted from the top left, so that a half goes the same way on any target.
    vec2 direction = vec2(1.0, qu_settings.w);
    vec2 corner = ((matrix * vec4(q_origin, 0.0, 1.0)).xy * direction + 1.0) * qu_settings.xy;
    return (floor(corner + 0.51) - corner) / qu_settings.xy * direction;
}
#endif

#if Q_GLYPHS > 1 && !Q_VERTEX
vec4 q_coverField(vec4 texel) {
    // A plain field is in alpha, or in the grey of an opaque page. The other is a median.
    float median = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b));
    float depth = qv_field.x > 1.5 ? median : min(texel.r, texel.a);
    return qv_field.x > 0.0 ? vec4(clamp(depth * qv_field.y + qv_field.z, 0.0, 1.0)) : texel;
}
#endif
