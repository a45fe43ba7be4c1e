// Between effect.glsl and a user's vertex code. Q_STANDARD says that the vertices are a sprite's, and
// Q_FILTER that they are the four corners of a filter, which has uniforms in place of tables.
#if Q_FILTER
uniform vec4 qu_facts[4];
#else
uniform highp sampler2D qu_values;  // see src/batch/value_table.h
uniform float qu_planeRows;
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

Q_Cell q_cell;
vec4 q_edges;

vec4 q_place(vec2 point) {
    return qu_matrix * vec4(q_cell.origin + q_cell.axes[0] * point.x + q_cell.axes[1] * point.y, 0.0, 1.0);
}

vec4 project(vec2 at) {
    return q_place((at - q_edges.xy) / (q_edges.zw - q_edges.xy));
}

#if Q_FILTER
#define Q_FACT(plane) qu_facts[plane]
#else
#define Q_FACT(plane) texelFetch(qu_values, ivec2((gl_VertexID >> 2) & 127, 4 * plane * int(qu_planeRows) + (gl_VertexID >> 9)), 0)

float q_value(int plane) {
    int cell = gl_VertexID >> 2;
    int row = (16 + plane) * int(qu_planeRows) + (cell >> 9);
    return texelFetch(qu_values, ivec2((cell >> 2) & 127, row), 0)[cell & 3];
}
#endif
