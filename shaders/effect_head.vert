// Between effect.glsl and a user's vertex code. Q_STANDARD says that the vertices are a sprite's, and
// Q_FILTER that they are the four corners of a filter, which has uniforms in place of a record.
#if Q_FILTER
uniform vec4 qu_facts[4];
#endif

// A whole shader's `in vec2 position` and `in vec2 uv` are rewritten to use this.
#if Q_STANDARD
#define Q_INPUT
#else
#define Q_INPUT in
#endif

vec4 q_edges;

vec4 q_place(vec2 point) {
    return q_matrix() * vec4(q_origin + q_axes[0] * point.x + q_axes[1] * point.y, 0.0, 1.0);
}

vec4 project(vec2 at) {
    return q_place((at - q_edges.xy) / (q_edges.zw - q_edges.xy));
}

#if Q_FILTER
#define Q_FACT(index) qu_facts[index]
#else
#define Q_FACT(index) q_data(q_picture + index)

float q_value(int index) {
    ivec2 at = q_texelAt(q_record);
    return uintBitsToFloat(texelFetch(Q_VALUES, ivec2(at.x, at.y * int(qu_addressing.y) + index), 0).x);
}
#endif
