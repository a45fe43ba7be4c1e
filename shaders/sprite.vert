// The program cache defines UNITS, the number of textures in the draw, and SHAPES.
layout(location = 0) in vec2 a_uv;     // 0 to 1 across the frame
layout(location = 1) in vec4 a_frame;  // left, top, right, bottom in texels
layout(location = 2) in vec4 a_color;  // premultiplied
layout(location = 3) in vec4 a_point;  // before placement; for shapes, also the side and isRadial
#if SHAPES
layout(location = 4) in vec4 a_edge;   // the directions of the edges that arrive and leave
layout(location = 5) in vec4 a_paint;  // its place in a gradient, and the slope
layout(location = 6) in vec2 a_thickness;
uniform vec4 u_settings;               // xy is half the target's size in pixels
out vec4 v_paint;                      // the gradients, and the coverage
#endif

uniform mat4 u_matrix;
uniform vec2 u_imageSize[UNITS];
uniform highp sampler2D u_table;  // see src/batch/placement_table.h

out vec2 v_uv;
flat out vec4 v_limits;
flat out vec4 v_color;
#if UNITS > 1
flat out float v_unit;
#endif

#if SHAPES
// In pixels, the step that moves both edges outwards by one. An edge that does not fade stays put.
vec2 miter(mat2 toPixels) {
    vec2 a = normalize(toPixels * a_edge.xy);
    vec2 b = normalize(toPixels * a_edge.zw);
    vec2 moves = vec2(lessThan(vec2(length(a_edge.xy), length(a_edge.zw)), vec2(1.5)));
    float turn = a.x * b.y - a.y * b.x;
    vec2 result = moves.x == moves.y
        ? moves.x * vec2(a.y + b.y, -a.x - b.x) / max(1.0 + dot(a, b), 1e-6)
        : (moves.y * a - moves.x * b) * turn / max(turn * turn, 1e-12);
    return result * min(1.0, 4.0 / max(length(result), 1e-6)) * sign(determinant(toPixels));
}
#endif

void main() {
#if UNITS > 1
    // The top bit of each edge is one bit of the texture unit.
    vec4 bits = step(32768.0, a_frame);
    vec4 frame = a_frame - 32768.0 * bits;
    v_unit = dot(bits, vec4(1.0, 2.0, 4.0, 8.0));
    vec2 size = u_imageSize[int(v_unit)];
#else
    vec4 frame = a_frame;
    vec2 size = u_imageSize[0];
#endif

    // Samples stay half a texel inside the frame, so a neighbour in the atlas never bleeds in.
    // A frame that spans its image has no neighbour, and follows the texture's wrap mode.
    vec2 span = frame.zw - frame.xy;
    vec2 inset = 0.5 - step(size, span);
    v_limits = vec4(frame.xy + inset, frame.zw - inset) / size.xyxy;
    v_uv = (frame.xy + a_uv * span) / size;
    v_color = a_color;

    int cell = gl_VertexID >> 2;
    vec4 origins = texelFetch(u_table, ivec2((cell >> 1) & 127, cell >> 8), 0);
    int axesRow = textureSize(u_table, 0).y / 3 + (cell >> 7);
    vec4 axes = texelFetch(u_table, ivec2(cell & 127, axesRow), 0);
    vec2 point = a_point.xy;
#if SHAPES
    // An edge fades over one pixel, at any zoom. What is thinner than that grows faint instead.
    mat2 toPixels = mat2(u_settings.x, 0.0, 0.0, u_settings.y) * mat2(u_matrix) * mat2(axes);
    float across = max(a_thickness.x * length(toPixels[0]), a_thickness.y * length(toPixels[1]));
    float thickness = min(1.0, across);
    float side = a_point.z;
    float shift = side > 0.0 ? 1.0 - 0.5 * thickness : 0.5 * max(-1.0, across * side);
    bool moves = side != 0.0 && determinant(toPixels) != 0.0;
    vec2 offset = moves ? inverse(toPixels) * miter(toPixels) * shift : vec2(0.0);
    vec2 paint = a_paint.xy + a_paint.zw * offset;
    point += offset;
    v_paint.xyz = a_point.w > 0.0 ? vec3(0.0, paint) : vec3(paint.x + paint.y, 0.0, 0.0);
    v_paint.w = side < 0.0 ? thickness : 1.0 - side;
#endif
    vec2 origin = (cell & 1) == 0 ? origins.xy : origins.zw;
    vec2 position = origin + axes.xy * point.x + axes.zw * point.y;
    gl_Position = u_matrix * vec4(position, 0.0, 1.0);
}
