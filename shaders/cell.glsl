// What a vertex shader knows of its cell: the style stream, and the placement table.
#if !Q_FILTER
layout(location = 0) in vec2 qa_uv;     // 0 to 1 across the stored frame
layout(location = 1) in vec4 qa_frame;  // left, top, right, bottom in texels
layout(location = 2) in vec4 qa_color;  // premultiplied
uniform highp sampler2D qu_table;       // see src/batch/placement_table.h
#endif

uniform mat4 qu_matrix;
uniform vec2 qu_imageSize[Q_UNITS];

struct Q_Cell {
    vec4 frame;
    float unit;
    vec2 imageSize;
    vec2 origin;
    mat2 axes;
};

#if !Q_FILTER
Q_Cell q_readCell() {
    // The top bit of each edge is one bit of the texture unit.
    vec4 bits = Q_UNITS > 1 ? step(32768.0, qa_frame) : vec4(0.0);
    float unit = dot(bits, vec4(1.0, 2.0, 4.0, 8.0));

    int cell = gl_VertexID >> 2;
    vec4 origins = texelFetch(qu_table, ivec2((cell >> 1) & 127, cell >> 8), 0);
    int axesRow = textureSize(qu_table, 0).y / 3 + (cell >> 7);
    return Q_Cell(qa_frame - 32768.0 * bits, unit, qu_imageSize[Q_UNITS > 1 ? int(unit) : 0],
                  (cell & 1) == 0 ? origins.xy : origins.zw,
                  mat2(texelFetch(qu_table, ivec2(cell & 127, axesRow), 0)));
}
#endif

// Samples stay half a texel inside the frame, so a neighbour in the atlas never bleeds in.
// A frame that spans its image has no neighbour, and follows the texture's wrap mode.
vec4 q_limitsOf(vec4 frame, vec2 imageSize) {
    vec2 inset = 0.5 - step(imageSize, frame.zw - frame.xy);
    return vec4(frame.xy + inset, frame.zw - inset) / imageSize.xyxy;
}
