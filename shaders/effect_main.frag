// After a user's fragment code. Q_OUTPUT is the name that a whole shader gave its output.
#if Q_ALPHA_TEST
uniform vec4 qu_settings;  // z is the least alpha that marks a stencil
#endif
#if Q_HOOKS
out vec4 Q_OUTPUT;
#endif

void main() {
#if Q_AREAS && Q_MARKS
    q_pixelInImage = q_footprint(q_toImage(q_paintPoint(qv_uv), qv_source), qv_unitAndWrap.x);
#elif Q_AREAS
    q_pixelInImage = q_footprint(q_toImage(qv_uv, qv_source), qv_unitAndWrap.x);
#endif
#if Q_HOOKS
    // Multisampling evaluates an edge pixel a little outside its triangle.
    vec2 q_at = qv_unitAndWrap.y > -1.5 ? clamp(qv_uv, 0.0, 1.0) : qv_uv;
    uv = q_wrap(q_at, qv_unitAndWrap.y);
#if Q_MARKS
    if (qv_markWords.x != 0u) uv = clamp(qv_uv, 0.0, 1.0);
#endif
    Q_OUTPUT = shade(q_sample(q_at, qv_ownLimits, true) * q_tint()) * qv_color.a;
#else
    q_main();
    Q_OUTPUT *= qv_color;
#endif
#if Q_MARKS
    float q_covered = q_coverMark(qv_color.a).x;
    // A pass that writes depth, or does not blend, would show the whole quad.
    if (q_covered == 0.0) discard;
    Q_OUTPUT *= q_covered;
#endif
#if Q_CLIPS > 0
    float q_kept = q_coverClip();
    if (q_kept == 0.0) discard;
    Q_OUTPUT *= q_kept;
#endif
#if Q_ALPHA_TEST
    if (Q_OUTPUT.a < qu_settings.z) discard;
#endif
}
