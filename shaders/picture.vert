// Quads that each show a part of one target; see src/forward/picture_drawer.h. Follows table.glsl.
uniform usampler2D qu_table0;
uniform mat4 qu_matrix;  // from the view's pixels
uniform vec4 qu_batch;   // the address of the first quad, the blend mode, and one texel as a uv
uniform vec4 qu_toBackdrop;  // a scale and an offset from the view's pixels

out vec4 qv_points;  // in the picture, and in the backdrop
flat out vec4 qv_limits;
flat out float qv_opacity;

void main() {
    int first = int(qu_batch.x) + 3 * (gl_VertexID / 6);
    int index = gl_VertexID % 6;
    bvec2 corner = bvec2((50 >> index & 1) == 1, (44 >> index & 1) == 1);
    vec4 area = Q_FLOATS(qu_table0, first);
    vec4 texels = Q_FLOATS(qu_table0, first + 1);
    vec2 position = mix(area.xy, area.zw, corner);
    gl_Position = qu_matrix * vec4(position, 0.0, 1.0);
    qv_points = vec4(mix(texels.xy, texels.zw, corner) * qu_batch.zw, position * qu_toBackdrop.xy + qu_toBackdrop.zw);
    qv_limits = vec4(texels.xy + 0.5, ceil(texels.zw) - 0.5) * qu_batch.zwzw;
    qv_opacity = Q_FLOATS(qu_table0, first + 2).x;
}
