// How a vertex finds its entry, and from that its record and its picture.
// src/forward/record_tables.h has the layouts. Follows pixel_grid.glsl and table.glsl.
uniform mat4 qu_matrix;
uniform vec2 qu_imageSize[Q_UNITS];
uniform float qu_nearestUnits;  // a bit for each image that is not filtered

// What q_readRecord() finds. They are not a struct, whose members some Adreno drivers keep at 16 bits.
int q_record;
int q_picture;  // its address among the data
int q_scope;    // that of its clip or its tilt, or 0
vec2 q_origin;
mat2 q_axes;
vec4 q_color;  // premultiplied
vec2 q_texel;  // where the vertex lies in its image
vec4 q_frame;  // the whole texels that it may sample: left, top, right, bottom
float q_unit;
vec2 q_imageSize;
vec4 q_point;  // in the unit square; w is 0 for a quad, and otherwise -1 less its Outside
vec4 q_edge;   // for what reaches outside its stored frame, SpriteFrame::untrimmed
vec4 q_paint;  // and its place in that

// The whole texels that a rectangle touches, from any two opposite corners.
vec4 q_wholeTexels(vec4 corners) {
    return vec4(floor(min(corners.xy, corners.zw) + 1e-3), ceil(max(corners.xy, corners.zw) - 1e-3));
}

#if !Q_FILTER
uniform usampler2D qu_table0, qu_table1, qu_table2, qu_table3, qu_table4, qu_table5, qu_table6;
#define Q_ENTRIES qu_table0
#define Q_ORIGINS qu_table1
#define Q_AXES qu_table2
#define Q_LOOKS qu_table3
#define Q_DATA qu_table4
#define Q_SCOPES qu_table5
#define Q_VALUES qu_table6
#define Q_WINDOW_ENTRY 10
#define Q_GLYPH_ENTRY 12
#define Q_PATCH_ENTRY 13
#define Q_VIEW_MARK_ENTRY 15

uniform vec2 qu_addressing;  // the entry that the directory counts from, and RecordTables::valueRows
#if Q_STANDARD
uniform vec3 qu_directory[64];  // see src/forward/entry_drawer.h
#else
layout(location = 0) in uint qa_entry;
#endif
#if Q_UNITS > 1
uniform vec4 qu_imageSlots[(Q_UNITS + 3) / 4];
#endif

vec4 q_data(int address) {
    return Q_FLOATS(Q_DATA, address);
}

vec4 q_unpackColor(uint bytes) {
    return vec4(uvec4(bytes) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

void q_readQuad(vec2 corner) {
    vec4 corners = q_data(q_picture);
    q_point = vec4(corner, 0.0, 0.0);
    q_texel = mix(corners.xy, corners.zw, corners.z < corners.x ? corner.yx : corner);
    q_frame = q_wholeTexels(corners);
}

#if Q_PARTS
void q_readCell(vec2 corner, int cell) {
    vec4 column = q_data(q_picture + 4 + cell % 3);
    vec4 row = q_data(q_picture + 7 + cell / 3);
    q_edge = q_data(q_picture + 2);
    bool isRotated = q_edge.z < 0.0;
    mat2 turn = isRotated ? mat2(0.0, 1.0, -1.0, 0.0) : mat2(1.0);
    // Chosen and not mixed, so that neighbours share their edges exactly.
    vec4 chosen = vec4(corner.x > 0.5 ? column.yw : column.xz, corner.y > 0.5 ? row.yw : row.xz);
    q_texel = q_edge.xy + turn * chosen.yw;
    q_paint.xy = chosen.yw / abs(isRotated ? q_edge.wz : q_edge.zw);

    vec4 stored = q_wholeTexels(q_data(q_picture));
    vec4 own = q_wholeTexels(q_edge.xyxy + vec4(turn * vec2(column.z, row.z), turn * vec2(column.w, row.w)));
    q_frame = vec4(max(own.xy, stored.xy), min(own.zw, stored.zw));
    q_point = vec4(chosen.xz, 0.0, q_frame == own ? -1.0 : -2.0);
    // A cell that was trimmed away is clear wherever it samples.
    if (any(greaterThanEqual(q_frame.xy, q_frame.zw))) q_frame = stored;
}

// For what has its uv in q_paint.
void q_findTexel(uint outside) {
    q_point.w = -1.0 - float(outside);
    q_edge = q_data(q_picture + 2);
    q_texel = q_edge.xy + (q_edge.z < 0.0 ? q_paint.yx : q_paint.xy) * q_edge.zw;
}

void q_readWindow(vec2 corner) {
    vec4 uvs = q_data(q_picture + 4);
    q_paint.xy = mix(uvs.xy, uvs.zw, bvec2(corner));
    q_point = vec4(corner, 0.0, 0.0);
    q_frame = q_wholeTexels(q_data(q_picture));
    q_findTexel(Q_WORDS(Q_DATA, q_picture + 5).x);
}

// Of this vertex, among the four of a patch.
int q_indexOf(uvec4 indices) {
    int corner = gl_VertexID & 3;
    return int((corner < 2 ? indices.x : indices.y) >> 16 * (corner & 1) & 65535u);
}

// Returns the slot of its image.
uint q_readVertex(uvec4 indices) {
    int index = q_indexOf(indices);
    uvec4 list = Q_WORDS(Q_DATA, int(indices.z));
    q_paint = q_data(int(indices.z) + 1 + index).zwxy;
    q_point = vec4(q_paint.zw, 0.0, 0.0);
    q_frame = vec4(list.xxyy >> uvec4(0, 16, 0, 16) & 65535u);
    q_findTexel(list.z & 3u);
    if (list.w != 0u) q_color *= q_unpackColor(Q_WORDS(Q_DATA, int(list.w) + (index >> 2))[index & 3]);
    return list.z >> 2;
}

#if Q_PATCHWORKS
vec3 q_dark = vec3(0.0);  // what a black texel becomes
bool q_isIdle = false;    // its entry has nothing to draw

// src/batch/patchwork_writer.h has the layout. Returns the slot of its image.
uint q_readStub(uvec4 stub) {
    uvec4 run = Q_WORDS(Q_DATA, q_picture + 1 + int(stub.x));
    q_isIdle = q_isIdle || stub.y >= run.y;
    uvec4 indices = Q_WORDS(Q_DATA, int(run.x + stub.y));
    uvec4 list = Q_WORDS(Q_DATA, int(run.z + indices.z));
    int index = q_indexOf(indices);
    int pair = int(indices.z) + 1 + (index >> 1);
    vec4 points = q_data(int(run.z) + pair);
    vec4 texels = q_data(int(run.w) + pair);
    vec4 vertex = (index & 1) == 0 ? vec4(points.xy, texels.xy) : vec4(points.zw, texels.zw);
    vec4 box = q_data(q_picture);
    q_point = vec4((vertex.xy - box.xy) * box.zw, 0.0, -1.0);
    q_texel = vertex.zw;
    q_frame = vec4(list.xxyy >> uvec4(0, 16, 0, 16) & 65535u);
    q_dark = q_color.rgb * q_unpackColor(indices.w).rgb;
    q_color *= q_unpackColor(list.w);
    return list.z;
}
#endif

// What q_point.w is for a glyph. Its q_edge has its field and its edge. The zw of its q_paint are the
// texels that it has to a unit of the unit square, and the second is negative if it is stored rotated.
const float Q_GLYPH = -1.25;

void q_readGlyph(vec2 corner, uvec4 head, int address) {
    vec4 place = q_data(address + 1);
    vec4 texels = q_data(address + 2);
    uvec4 colors = Q_WORDS(Q_DATA, address + 3);
    colors.xy = corner.y > 0.5 ? colors.zw : colors.xy;
    q_color *= q_unpackColor(corner.x > 0.5 ? colors.y : colors.x);
    q_point = vec4(mix(place.xy, place.zw, bvec2(corner)), 0.0, Q_GLYPH);
    vec2 span = texels.zw - texels.xy;
    q_texel = mix(texels.xy, texels.zw, span.x < 0.0 ? corner.yx : corner);
    q_frame = q_wholeTexels(texels);
#if Q_GLYPHS > 1
    q_edge = vec4(unpackHalf2x16(head.x), unpackHalf2x16(head.z));
#endif
    q_paint.zw = (span.x < 0.0 ? span.yx : span) / (place.zw - place.xy);
}
#endif

#if Q_MARKS
uint q_readMark(uvec4 head, int address, vec2 corner);
#endif

#if Q_ROUNDS
// Puts a record on whole units, as toWholeUnits() in src/core/affine.h does. What moves to one is a
// point that stays put as the node changes: an upright picture's corner, the middle of one that may
// be spinning, or the origin of a shape or a mesh, whose bounds follow its vertices.
void q_roundRecord(int type, bool isPatchwork) {
    vec4 sides = abs(vec4(q_axes[0], q_axes[1]));
    bool isUpright = min(sides.x + sides.w, sides.y + sides.z) < 1e-3;
    vec2 fixedPoint = vec2(isUpright ? 0.0 : 0.5);
    if (isPatchwork) {
        vec4 box = q_data(q_picture);
        fixedPoint = -box.xy * box.zw;
    } else if (type > Q_GLYPH_ENTRY) {
        vec4 edges = q_data(q_picture + 3);
        fixedPoint = -edges.xy / max(edges.zw - edges.xy, 1e-9);
    }
    vec2 offset = q_axes * fixedPoint;
    q_origin = floor(q_origin + offset + (0.5 + 1.0 / 256.0)) - offset;
    if (isUpright && type == 0) {
        // Rounded up, so that neighbours under a scaled parent leave no gap.
        vec4 whole = ceil(sides - 1e-3);
        q_axes = mat2(whole * sign(vec4(q_axes[0], q_axes[1])));
    }
}
#endif

void q_readRecord() {
#if Q_STANDARD
    int quad = gl_VertexID >> 2;
    vec3 piece = qu_directory[quad >> 8];
    int at = quad + int(qu_addressing.x + (float(quad) < piece.y ? piece.x : piece.z));
#if Q_PATCHWORKS
    // Each piece is an instance, and this is -1 less the address of their directory.
    if (qu_addressing.x < 0.0) {
        int listed = 2 * gl_InstanceID - 1 - int(qu_addressing.x);
        q_isIdle = quad >= int(Q_WORDS(Q_ENTRIES, listed + 1).x);
        at = int(Q_WORDS(Q_ENTRIES, listed).x) + (q_isIdle ? 0 : quad);
    }
#endif
    uint entry = Q_WORDS(Q_ENTRIES, at).x;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
#else
    uint entry = qa_entry;
    vec2 corner = vec2(0.0);
#endif
    q_record = int(entry & 0x3FFFFFFu);
    int type = Q_PARTS == 1 ? int(entry >> 26 & 15u) : 0;
#if Q_PARTS
    int address = q_record;
    uvec4 part = uvec4(0);
    if (type >= Q_GLYPH_ENTRY) {
        part = Q_WORDS(Q_DATA, address);
        q_record = int(part.w);
    }
#endif
    uvec2 look = Q_WORDS(Q_LOOKS, q_record).xy;
    q_color = q_unpackColor(look.x);
#if Q_FINE_COLORS
    q_color += vec4(look.yyyy >> uvec4(0, 26, 28, 30) & 3u) / 1020.0;
    look.y &= 0x3FFFFFCu;
#endif
    q_picture = int(look.y);
    q_origin = Q_FLOATS(Q_ORIGINS, q_record).xy;
    // Squashed flat along a slant, rounding would leave it a few stray pixels.
    vec4 axes = Q_FLOATS(Q_AXES, q_record);
    if (abs(axes.x * axes.w - axes.y * axes.z) < 1e-6 * abs(axes.x * axes.w)) axes = vec4(0.0);
    q_axes = mat2(axes);
#if Q_ROUNDS && Q_PATCHWORKS
    q_roundRecord(type, type == Q_PATCH_ENTRY && part.z == 0u);
#elif Q_ROUNDS
    q_roundRecord(type, false);
#endif
#if Q_CLIPS > 0 || Q_TILTS > 1
    q_scope = entry >= 0x80000000u ? int(Q_WORDS(Q_SCOPES, q_record).x) : 0;
#endif

    q_edge = q_paint = vec4(0.0);
    uint image = Q_UNITS > 1 && type < Q_GLYPH_ENTRY ? Q_WORDS(Q_DATA, q_picture + 1).x : 0u;
    if (Q_SAMPLES == 1 && type == 0) q_readQuad(corner);
#if Q_PARTS
#if Q_SAMPLES
    else if (type == Q_WINDOW_ENTRY) q_readWindow(corner);
    else if (type < Q_GLYPH_ENTRY) q_readCell(corner, type - 1);
#if Q_PATCHWORKS
    else if (type == Q_PATCH_ENTRY && part.z == 0u) image = q_readStub(part);
#endif
    else if (type == Q_PATCH_ENTRY) image = q_readVertex(part);
#endif
#if Q_GLYPHS > 0
    else if (type == Q_GLYPH_ENTRY) {
        q_readGlyph(corner, part, address);
        image = part.y;
    }
#endif
#if Q_MARKS
    else {
        if (type == Q_VIEW_MARK_ENTRY) {
            q_origin = vec2(0.0);
            q_axes = mat2(1.0);
        }
        image = q_readMark(part, address, corner);
    }
#endif
#endif
    // Without alpha, normal blending adds.
    if ((entry & 0x40000000u) != 0u) q_color.a = 0.0;

    q_unit = 0.0;
#if Q_UNITS > 1
    for (int i = 0; i < Q_UNITS; i += 4) {
        q_unit += dot(vec4(equal(qu_imageSlots[i / 4], vec4(image))), float(i) + vec4(0.0, 1.0, 2.0, 3.0));
    }
#endif
    q_imageSize = qu_imageSize[Q_UNITS > 1 ? int(q_unit) : 0];
}
#endif

// From the records' space to clip space.
mat4 q_matrix() {
#if Q_TILTS > 1
    if (q_scope > 0) return qu_matrix * mat4(q_data(q_scope), q_data(q_scope + 1), vec4(0.0), q_data(q_scope + 3));
#endif
    return qu_matrix;
}

// What that does to small steps near this vertex.
mat2 q_slopeOf(mat4 matrix) {
#if Q_TILTS > 0
    vec4 near = matrix * vec4(q_origin + q_axes * q_point.xy, 0.0, 1.0);
    return (mat2(matrix) - outerProduct(near.xy / near.w, vec2(matrix[0].w, matrix[1].w))) / near.w;
#else
    return mat2(matrix);
#endif
}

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
