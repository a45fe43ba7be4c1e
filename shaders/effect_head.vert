// Between effect.glsl and a user's vertex code. Q_STANDARD says that the vertices are a sprite's, and
// Q_FILTER that they are the four corners of a filter, which has uniforms in place of the table.
#if Q_FILTER
uniform vec4 qu_facts[4];
#endif
#if Q_STANDARD && !Q_FILTER
layout(location = 3) in vec4 qa_point;
layout(location = 5) in vec4 qa_paint;
#endif

// A whole shader's `in vec2 position` and `in vec2 uv` are rewritten to use this.
#if Q_STANDARD
#define Q_INPUT
#else
#define Q_INPUT in
#endif

vec4 q_edges;

vec4 q_place(vec2 point) {
    return q_matrix() * vec4(q_cellOrigin + q_cellAxes[0] * point.x + q_cellAxes[1] * point.y, 0.0, 1.0);
}

vec4 project(vec2 at) {
    return q_place((at - q_edges.xy) / (q_edges.zw - q_edges.xy));
}

#if Q_FILTER
#define Q_FACT(index) qu_facts[index]
#else
#define Q_FACT(index) q_fetch(int(qu_tableLayout.y) + 4 * index, 0)

float q_value(int index) {
    return q_fetch(6 + index, 2)[(gl_VertexID >> 2) & 3];
}
#endif
