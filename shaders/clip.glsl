// Clips that need no draw of their own: Q_CLIPS rounded rectangles. See src/batch/clip_table.h. In the
// fragment stage it follows rounded_rect.glsl.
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
uniform float qu_downwards;  // 1 if gl_FragCoord's y runs down the view, and otherwise -1

float q_coverShape(vec4 axes, vec4 edges, float radius, float side) {
    float cover = q_coverRoundedRect(mat2(axes) * gl_FragCoord.xy, mat2(axes), edges, radius, qu_downwards);
    return side > 0.0 ? cover : 1.0 - cover;
}

// How much of the pixel is kept.
float q_coverClip() {
    float kept = q_coverShape(qv_clipShapes[0], qv_clipShapes[1], qv_clipStyle.x, qv_clipStyle.z);
#if Q_CLIPS > 1
    kept *= q_coverShape(qv_clipShapes[2], qv_clipShapes[3], qv_clipStyle.y, qv_clipStyle.w);
#endif
    return kept;
}
#endif
#endif
