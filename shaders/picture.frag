// For the modes that read the backdrop, it follows blend.glsl.
uniform sampler2D qu_images[2];
uniform vec4 qu_batch;

in vec4 qv_points;
flat in vec4 qv_limits;
flat in float qv_opacity;

out vec4 qo_color;

void main() {
    qo_color = texture(qu_images[0], clamp(qv_points.xy, qv_limits.xy, qv_limits.zw)) * qv_opacity;
#ifdef Q_BLENDS
    qo_color = q_blend(int(qu_batch.y), qo_color, texture(qu_images[1], qv_points.zw));
#endif
}
