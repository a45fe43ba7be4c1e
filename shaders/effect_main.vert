// After a user's vertex code.
void main() {
#if Q_FILTER
    q_frame = Q_FACT(0);
    q_unit = 0.0;
    q_imageSize = qu_imageSize[0];
    q_origin = vec2(0.0);
    q_axes = mat2(1.0);
    q_color = vec4(1.0);
    q_point = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0.0, 0.0);
#else
    q_readRecord();
#endif
    qv_color = q_color;
    vec4 q_stored = q_wholeTexels(Q_FACT(0));
    vec3 q_sizeAndPadding = Q_FACT(1).yzw;
    q_edges = Q_FACT(3);
    frameSize = q_sizeAndPadding.xy;

    // A quad covers its untrimmed frame and the padding. Without any, it never leaves the frame.
    vec2 q_margin = q_sizeAndPadding.z / frameSize;
    qv_uv = q_point.xy * (1.0 + 2.0 * q_margin) - q_margin;
    qv_unitAndWrap = vec2(q_unit, q_sizeAndPadding.z > 0.0 ? -2.0 : -1.0);
#if Q_STANDARD && !Q_FILTER
    if (q_point.w < 0.0) {
        qv_uv = q_paint.xy;
        qv_unitAndWrap.y = q_point.w;
    }
#endif
    qv_source = Q_FACT(2) / q_imageSize.xyxy;
    qv_frame = q_stored / q_imageSize.xyxy;
    qv_limits = q_limitsOf(q_stored, q_imageSize);
    qv_ownLimits = q_limitsOf(q_frame, q_imageSize);
#if Q_MARKS
    if (Q_IS_MARK) {
        qv_uv = Q_FACT(2).xy + q_point.xy * Q_FACT(2).zw;
        frameSize /= Q_FACT(2).zw;
        qv_source = q_edge / q_imageSize.xyxy;
        qv_frame = q_frame / q_imageSize.xyxy;
        qv_limits = qv_ownLimits;
    }
#endif
#if Q_GLYPHS > 0
    // Its uv runs across its label, and it has only its own picture to sample.
    if (q_point.w == Q_GLYPH) {
        vec4 q_box = Q_FACT(2);
        qv_uv = q_box.xy + q_point.xy * q_box.zw;
        frameSize /= q_box.zw;
        vec4 q_along = vec4(q_paint.zw / q_box.zw, qv_uv);
        if (q_paint.w < 0.0) q_along = q_along.yxwz;
        qv_source = vec4(q_texel - q_along.zw * q_along.xy, q_along.xy) / q_imageSize.xyxy;
        qv_frame = q_frame / q_imageSize.xyxy;
        qv_limits = qv_ownLimits;
        qv_unitAndWrap.y = Q_GLYPH_WRAP;
    }
#endif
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
#if Q_GLYPHS > 0
    gl_Position.xy += q_placeGlyph(q_matrix(), q_toPixels(q_slopeOf(q_matrix()), q_axes));
#endif
#if Q_MARKS
    q_finishMark();
#endif
#if Q_NEAREST && Q_STANDARD
    if (!Q_IS_MARK && q_isPixelArt(q_frame, q_unit, q_toPixels(mat2(q_matrix()), q_axes))) {
        gl_Position = q_avoidPixelCentres(gl_Position);
    }
#endif
    // A dead particle must draw nothing, whatever the shader makes of it.
    if (q_axes == mat2(0.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
