// Follows record.glsl, clip.glsl, glyph.glsl and mark.vert. The program cache defines Q_UNITS, the number
// of textures in the draw, and Q_MARKS, Q_MESHES and Q_GLYPHS, which say what there is in it besides quads.
#if Q_GLYPHS > 0
flat out vec2 qv_spread;  // how far apart to sample a glyph that is drawn small; negative for all else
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
#if Q_PATCHWORKS > 1
flat out vec3 qv_dark;
#endif

mat4 matrix;
// What it does to small steps near this vertex.
mat2 slope;

mat2 toPixelsOf(mat2 axes) {
    return q_toPixels(slope, axes);
}

#if Q_TILES
// The rasteriser rounds corners, and with them the picture, differently for each tile. That would
// open pinholes where the clear corners of tiles interlock. So corners are rounded here, to whole
// pixels if the tile is upright, and the picture is kept where it truly lies.
void snapTile() {
    mat2 toPixels = toPixelsOf(q_axes);
    if (determinant(toPixels) == 0.0) return;
    float steps = q_isUpright(toPixels) ? 1.0 : 16.0;
    vec2 at = (gl_Position.xy + 1.0) * qu_settings.xy - q_tieBreak();
    vec2 snapped = floor(at * steps + 0.5) / steps;
    gl_Position.xy = snapped / qu_settings.xy - 1.0;
    qv_uv = (q_texel + inverse(toPixels) * (snapped - at) * (q_frame.zw - q_frame.xy)) / q_imageSize;
}
#endif

void main() {
    q_readRecord();
    qv_limits = q_limitsOf(q_frame, q_imageSize);
    // Between two texels, rounding would pick the nearest differently from place to place.
    float nudge = float(q_isNearest(q_unit)) / 1024.0;
    qv_uv = (q_texel + nudge) / q_imageSize;
    qv_color = q_color;
#if Q_UNITS > 1
    qv_unit = q_unit;
#endif
#if Q_MESHES
    // A mesh that reaches outside its stored frame is mapped to the image pixel by pixel.
    bool reaches = q_point.w < -1.5;
    qv_uv = reaches ? q_paint.xy : qv_uv;
    qv_source = reaches ? q_edge / q_imageSize.xyxy : vec4(0.0, 0.0, 1.0, 1.0);
    qv_frame = reaches ? q_frame / q_imageSize.xyxy : vec4(-9.0, -9.0, 9.0, 9.0);
    qv_wrap = q_point.w;
#endif

    vec2 point = q_point.xy;
    matrix = q_matrix();
    slope = q_slopeOf(matrix);
    vec2 position = q_origin + q_axes[0] * point.x + q_axes[1] * point.y;
    gl_Position = matrix * vec4(position, 0.0, 1.0);
#if Q_TILES
    snapTile();
#endif
#if Q_GLYPHS > 0
    mat2 toPixels = toPixelsOf(q_axes);
    gl_Position.xy += q_placeGlyph(matrix, toPixels);
    qv_spread = vec2(q_point.w == Q_GLYPH ? 0.0 : -1.0);
    if (q_point.w == Q_GLYPH && q_edge.x == 0.0) {
        vec2 shrink = abs(q_paint.zw) / vec2(length(toPixels[0]), length(toPixels[1]));
        shrink = q_paint.w < 0.0 ? shrink.yx : shrink;
        qv_spread = step(1.5, shrink) * shrink / 4.0 / q_imageSize;
    }
#endif
#if Q_MARKS
    q_finishMark();
#endif
#if Q_NEAREST && !Q_TILES
    if (!Q_IS_MARK && q_isPixelArt(q_frame, q_unit, toPixelsOf(q_axes))) {
        gl_Position = q_avoidPixelCentres(gl_Position);
    }
#endif
#if Q_CLIPS > 0
    q_passClip();
#endif
#if Q_PATCHWORKS > 1
    qv_dark = q_dark;
#endif
#if Q_PATCHWORKS
    if (q_isIdle) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
}
