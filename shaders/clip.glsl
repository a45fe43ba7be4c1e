// Clips that need no draw of their own: Q_CLIPS rounded rectangles, tested at each pixel's centre as
// a scissor would be. See src/batch/clip_table.h.
#if Q_CLIPS > 0
flat Q_PASSED vec4 qv_clipStyle;  // two radii, and for each shape -1 if it is inverted
flat Q_PASSED vec4 qv_clipShapes[2 * Q_CLIPS];  // axes from gl_FragCoord, and then edges

#if Q_VERTEX
uniform vec2 qu_fromPixels[3];  // from gl_FragCoord to the records' space

void q_passClip() {
    qv_clipStyle = q_data(q_scope);
    for (int i = 0; i < 2 * Q_CLIPS; i += 2) {
        mat2 axes = mat2(q_data(q_scope + i + 1));
        qv_clipShapes[i] = vec4(axes * qu_fromPixels[0], axes * qu_fromPixels[1]);
        qv_clipShapes[i + 1] = q_data(q_scope + i + 2) - (axes * qu_fromPixels[2]).xyxy;
    }
}
#else
bool q_isOutside(vec4 axes, vec4 edges, float radius, float side) {
    vec2 at = mat2(axes) * gl_FragCoord.xy;
    vec2 beyond = max(max(edges.xy - at, at - edges.zw) + radius, 0.0);
    return (length(beyond) > radius) == (side > 0.0);
}

bool q_isClipped() {
#if Q_CLIPS > 1
    if (q_isOutside(qv_clipShapes[2], qv_clipShapes[3], qv_clipStyle.y, qv_clipStyle.w)) return true;
#endif
    return q_isOutside(qv_clipShapes[0], qv_clipShapes[1], qv_clipStyle.x, qv_clipStyle.z);
}
#endif
#endif
