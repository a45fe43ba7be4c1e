// Follows cell.glsl. The program cache defines Q_UNITS, the number of textures in the draw, and
// Q_SHAPES and Q_MESHES, which say what there is in it besides quads. The inputs are a MeshPoint's.
layout(location = 3) in vec4 qa_point;  // before placement; then the side and the kind
#if Q_SHAPES || Q_MESHES
layout(location = 4) in vec4 qa_edge;
layout(location = 5) in vec4 qa_paint;
#endif
#if Q_SHAPES
layout(location = 6) in vec2 qa_thickness;
uniform vec4 qu_settings;  // xy is half the target's size in pixels
out vec4 qv_paint;         // the gradients, and the coverage
#endif

out vec2 qv_uv;
flat out vec4 qv_limits;
#if Q_MESHES
out vec4 qv_color;
flat out vec4 qv_source;
flat out vec4 qv_frame;
flat out float qv_wrap;
#else
flat out vec4 qv_color;
#endif
#if Q_UNITS > 1
flat out float qv_unit;
#endif

#if Q_SHAPES
// In pixels, the step that moves both edges outwards by one. An edge that does not fade stays put.
vec2 miter(mat2 toPixels) {
    vec2 a = normalize(toPixels * qa_edge.xy);
    vec2 b = normalize(toPixels * qa_edge.zw);
    vec2 moves = vec2(lessThan(vec2(length(qa_edge.xy), length(qa_edge.zw)), vec2(1.5)));
    float turn = a.x * b.y - a.y * b.x;
    vec2 result = moves.x == moves.y
        ? moves.x * vec2(a.y + b.y, -a.x - b.x) / max(1.0 + dot(a, b), 1e-6)
        : (moves.y * a - moves.x * b) * turn / max(turn * turn, 1e-12);
    return result * min(1.0, 4.0 / max(length(result), 1e-6)) * sign(determinant(toPixels));
}

// An edge fades over one pixel, at any zoom. What is thinner than that grows faint instead.
// Returns how far the point moves for that.
vec2 fadeEdge(mat2 axes) {
    mat2 toPixels = mat2(qu_settings.x, 0.0, 0.0, qu_settings.y) * mat2(qu_matrix) * axes;
    float across = max(qa_thickness.x * length(toPixels[0]), qa_thickness.y * length(toPixels[1]));
    float thickness = min(1.0, across);
    float side = qa_point.z;
    float shift = side > 0.0 ? 1.0 - 0.5 * thickness : 0.5 * max(-1.0, across * side);
    bool moves = side != 0.0 && determinant(toPixels) != 0.0;
    vec2 offset = moves ? inverse(toPixels) * miter(toPixels) * shift : vec2(0.0);
    vec2 paint = qa_point.w < 0.0 ? vec2(0.0) : qa_paint.xy + qa_paint.zw * offset;
    qv_paint.xyz = qa_point.w > 0.0 ? vec3(0.0, paint) : vec3(paint.x + paint.y, 0.0, 0.0);
    qv_paint.w = side < 0.0 ? thickness : 1.0 - side;
    return offset;
}
#endif

void main() {
    Q_Cell cell = q_readCell();
    qv_limits = q_limitsOf(cell.frame, cell.imageSize);
    qv_uv = (cell.frame.xy + qa_uv * (cell.frame.zw - cell.frame.xy)) / cell.imageSize;
    qv_color = qa_color;
#if Q_UNITS > 1
    qv_unit = cell.unit;
#endif
#if Q_MESHES
    // A mesh that reaches outside its stored frame is mapped to the image pixel by pixel.
    bool reaches = qa_point.w < -1.5;
    qv_uv = reaches ? qa_paint.xy : qv_uv;
    qv_source = reaches ? qa_edge / cell.imageSize.xyxy : vec4(0.0, 0.0, 1.0, 1.0);
    qv_frame = reaches ? cell.frame / cell.imageSize.xyxy : vec4(-9.0, -9.0, 9.0, 9.0);
    qv_wrap = qa_point.w;
#endif

    vec2 point = qa_point.xy;
#if Q_SHAPES
    point += fadeEdge(cell.axes);
#endif
    vec2 position = cell.origin + cell.axes[0] * point.x + cell.axes[1] * point.y;
    gl_Position = qu_matrix * vec4(position, 0.0, 1.0);
}
