// After a user's vertex code.
void main() {
    vec4 q_stored = Q_FACT(1);
    vec4 q_sizeAndPadding = Q_FACT(3);
    q_edges = Q_FACT(2);
    frameSize = q_sizeAndPadding.xy;
#if Q_FILTER
    q_cellFrame = q_stored;
    q_cellUnit = 0.0;
    q_cellImageSize = qu_imageSize[0];
    q_cellOrigin = vec2(0.0);
    q_cellAxes = mat2(1.0);
    qv_color = vec4(1.0);
    vec4 q_point = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0.0, 0.0);
#else
    q_readCell();
    qv_color = q_readColor();
#if Q_STANDARD
    vec4 q_point = qa_point;
#else
    vec4 q_point = vec4(0.0);
#endif
#endif

    // A quad covers its untrimmed frame and the padding. Without any, it never leaves the frame.
    vec2 q_margin = q_sizeAndPadding.z / frameSize;
    qv_uv = q_point.xy * (1.0 + 2.0 * q_margin) - q_margin;
    qv_unitAndWrap = vec2(q_cellUnit, q_sizeAndPadding.z > 0.0 ? -2.0 : -1.0);
#if Q_STANDARD && !Q_FILTER
    if (q_point.w < 0.0) {
        qv_uv = qa_paint.xy;
        qv_unitAndWrap.y = q_point.w;
    }
#endif
    qv_source = Q_FACT(0) / q_cellImageSize.xyxy;
    qv_frame = q_stored / q_cellImageSize.xyxy;
    qv_limits = q_limitsOf(q_stored, q_cellImageSize);
    qv_ownLimits = q_limitsOf(q_cellFrame, q_cellImageSize);
    Q_READ_VALUES
#if Q_CLIPS > 0
    q_passClip();
#endif

    vec2 q_position = mix(q_edges.xy, q_edges.zw, q_point.xy);
#if !Q_HOOKS
#if Q_STANDARD
    Q_SET_INPUTS
#endif
    q_main();
#elif Q_DISPLACES
    uv = qv_uv;
    gl_Position = project(displace(q_position));
#else
    gl_Position = q_place(q_point.xy);
#endif
#if Q_NEAREST && Q_STANDARD
    if (q_isPixelArt(q_cellFrame, q_cellUnit, q_toPixels(mat2(q_matrix()), q_cellAxes))) {
        gl_Position = q_avoidPixelCentres(gl_Position);
    }
#endif
    // A hole must draw nothing, whatever the shader makes of it.
    if (q_cellAxes == mat2(0.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
