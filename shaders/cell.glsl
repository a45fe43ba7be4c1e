// What a vertex shader knows of its cell: the style stream, and the page's table.
// Follows pixel_grid.glsl.
#if !Q_FILTER
layout(location = 0) in vec2 qa_uv;     // 0 to 1 across the stored frame
layout(location = 1) in vec4 qa_frame;  // left, top, right, bottom in texels
layout(location = 2) in vec4 qa_color;  // premultiplied
uniform highp sampler2D qu_table;       // see src/batch/page_table.h
uniform vec4 qu_tableLayout;            // the rows of a plane; the planes of facts, clips and tints

// The texel that holds this cell, in a plane that has 2^shift cells to a texel.
vec4 q_fetch(int plane, int shift) {
    int texel = gl_VertexID >> (2 + shift);
    return texelFetch(qu_table, ivec2(texel & 127, plane * int(qu_tableLayout.x) + (texel >> 7)), 0);
}
#endif

uniform mat4 qu_matrix;
uniform vec2 qu_imageSize[Q_UNITS];
uniform float qu_nearestUnits;  // a bit for each image that is not filtered

#if Q_CLIPS > 0 || Q_TILTS > 1
uniform highp sampler2D qu_clips;  // or the tilts; see src/pipeline/layer_depth.h

int q_clipIndex() {
    return int(q_fetch(int(qu_tableLayout.z), 2)[(gl_VertexID >> 2) & 3]);
}

vec4 q_clipTexel(int texel) {
    return texelFetch(qu_clips, ivec2(texel & 127, texel >> 7), 0);
}
#endif

// From the cells' space to clip space.
mat4 q_matrix() {
#if Q_TILTS > 1
    int first = 4 * q_clipIndex();
    return qu_matrix * mat4(q_clipTexel(first), q_clipTexel(first + 1), vec4(0.0), q_clipTexel(first + 3));
#else
    return qu_matrix;
#endif
}

// What q_readCell() finds. They are not a struct, whose members some Adreno drivers keep at 16 bits.
vec4 q_cellFrame;
float q_cellUnit;
vec2 q_cellImageSize;
vec2 q_cellOrigin;
mat2 q_cellAxes;

#if !Q_FILTER
vec4 q_readColor() {
#if Q_TINTS
    // As packTint in src/scene/quad_source.h writes them.
    vec4 pairs = q_fetch(int(qu_tableLayout.w), 1);
    ivec2 bits = ivec2((gl_VertexID & 4) == 0 ? pairs.xy : pairs.zw);
    return qa_color * (1.0 - vec4(bits >> 12, bits & 4095).xzyw / 4095.0);
#else
    return qa_color;
#endif
}

void q_readCell() {
    // The top bit of each edge is one bit of the texture unit.
    vec4 bits = Q_UNITS > 1 ? step(32768.0, qa_frame) : vec4(0.0);
    q_cellFrame = qa_frame - 32768.0 * bits;
    q_cellUnit = dot(bits, vec4(1.0, 2.0, 4.0, 8.0));
    q_cellImageSize = qu_imageSize[Q_UNITS > 1 ? int(q_cellUnit) : 0];

    vec4 origins = q_fetch(4, 1);
    q_cellOrigin = (gl_VertexID & 4) == 0 ? origins.xy : origins.zw;
    // Squashed flat along a slant, rounding would leave it a few stray pixels.
    vec4 axes = q_fetch(0, 0);
    if (abs(axes.x * axes.w - axes.y * axes.z) < 1e-6 * abs(axes.x * axes.w)) axes = vec4(0.0);
    q_cellAxes = mat2(axes);
}
#endif

// Samples stay half a texel inside the frame, so a neighbour in the atlas never bleeds in.
// A frame that spans its image has no neighbour, and follows the texture's wrap mode.
vec4 q_limitsOf(vec4 frame, vec2 imageSize) {
    vec2 inset = 0.5 - step(imageSize, frame.zw - frame.xy);
    return vec4(frame.xy + inset, frame.zw - inset) / imageSize.xyxy;
}

bool q_isNearest(float unit) {
    return Q_NEAREST == 1 && (int(qu_nearestUnits) >> int(unit) & 1) == 1;
}

// Whether every texel should show: it is not filtered, upright, and not reduced.
bool q_isPixelArt(vec4 frame, float unit, mat2 toPixels) {
    vec2 texels = frame.zw - frame.xy;
    float longest = max(length(toPixels[0]), length(toPixels[1]));
    return q_isNearest(unit) && q_isUpright(toPixels) && longest > 0.99 * min(texels.x, texels.y);
}
