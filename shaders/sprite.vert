// UNITS, the number of textures in the draw, is defined by the program cache.
layout(location = 0) in vec2 a_point;  // before placement
layout(location = 1) in vec2 a_uv;     // 0 to 1 across the frame
layout(location = 2) in vec4 a_frame;  // left, top, right, bottom in texels
layout(location = 3) in vec4 a_color;  // premultiplied

uniform mat4 u_viewProjection;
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
    vec2 position = texelFetch(u_tables[0], cell, 0).xy + axes.xy * a_point.x + axes.zw * a_point.y;
    gl_Position = u_viewProjection * vec4(position, 0.0, 1.0);
}
