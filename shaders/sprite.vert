// The program cache defines UNITS, the number of textures in the draw, and SHAPES.
layout(location = 0) in vec2 a_uv;     // 0 to 1 across the frame
layout(location = 1) in vec4 a_frame;  // left, top, right, bottom in texels
layout(location = 2) in vec4 a_color;  // premultiplied
layout(location = 3) in vec4 a_point;  // before placement; for shapes, also the side and isRadial
#if SHAPES
layout(location = 4) in vec4 a_edge;   // the normal, and the thickness along each axis
layout(location = 5) in vec4 a_paint;  // its place in a gradient, and the slope
uniform vec4 u_settings;               // xy is half the target's size in pixels
out vec4 v_paint;                      // the gradients, and the coverage
#endif

uniform mat4 u_matrix;
uniform vec2 u_imageSize[UNITS];
uniform highp sampler2D u_tables[2];  // the origin and the axes of each cell of four vertices

out vec2 v_uv;
flat out vec4 v_limits;
flat out vec4 v_color;
#if UNITS > 1
flat out float v_unit;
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

    ivec2 cell = ivec2((gl_VertexID >> 2) & 127, gl_VertexID >> 9);
    vec4 axes = texelFetch(u_tables[1], cell, 0);
    vec2 point = a_point.xy;
#if SHAPES
    // An edge fades over one pixel, at any zoom. What is thinner than that grows faint instead.
    vec2 pixels = vec2(length(mat2(u_matrix) * axes.xy * u_settings.xy),
                       length(mat2(u_matrix) * axes.zw * u_settings.xy));
    float across = max(a_edge.z * pixels.x, a_edge.w * pixels.y);
    float thickness = min(1.0, across);
    float side = a_point.z;
    float shift = side > 0.0 ? 1.0 - 0.5 * thickness : 0.5 * max(-1.0, across * side);
    vec2 offset = a_edge.xy * shift / max(pixels, 1e-6);
    vec2 paint = a_paint.xy + a_paint.zw * offset;
    point += offset;
    v_paint.xyz = a_point.w > 0.0 ? vec3(0.0, paint) : vec3(paint.x + paint.y, 0.0, 0.0);
    v_paint.w = side < 0.0 ? thickness : 1.0 - side;
#endif
    vec2 position = texelFetch(u_tables[0], cell, 0).xy + axes.xy * point.x + axes.zw * point.y;
    gl_Position = u_matrix * vec4(position, 0.0, 1.0);
}
