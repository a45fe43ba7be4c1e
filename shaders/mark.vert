// Places the corners of a mark. Follows record.glsl and mark.glsl. Points are in the node's units,
// from the corner of its box.
#if Q_MARKS
uniform float qu_resolution;  // pixels to a CSS pixel

// In pixels: the half over which an edge fades, and room for rounding.
const float Q_FRINGE = 0.6;
const uint Q_FIRST_FLAG = 0x4000000u;

uint q_style = 0u;
vec2 q_boxSize;
vec2 q_at;       // the vertex
vec2 q_shift;    // and a further step, in pixels
vec2 q_local;    // see qv_mark
mat2 q_toLocal;  // from a step in pixels
mat2 q_paintSlope;  // from a step in pixels to its paint
// How far a quad may grow along each axis. Seen edge-on, a pixel may be further than the eye.
vec2 q_room = vec2(1e30);
bool q_isHidden = false;

vec4 q_clipAt(vec2 point) {
    return q_matrix() * vec4(q_origin + q_axes * (point / q_boxSize), 0.0, 1.0);
}

// From small steps near a point to pixels.
mat2 q_slopeAt(vec2 point) {
    mat4 matrix = q_matrix();
    mat2 slope = mat2(matrix);
    mat2 axes = mat2(q_axes[0] / q_boxSize.x, q_axes[1] / q_boxSize.y);
#if Q_TILTS > 0
    vec4 near = q_clipAt(point);
    vec2 deepening = vec2(matrix[0].w, matrix[1].w);
    slope = (slope - outerProduct(near.xy / near.w, deepening)) / near.w;
    q_room = 0.1 * abs(near.w) / max(abs(deepening * axes), 1e-30);
#endif
    return q_toPixels(slope, axes);
}

mat2 q_cssToPixels() {
    return mat2(qu_resolution, 0.0, 0.0, qu_resolution * qu_settings.w);
}

// Sets q_toLocal, and returns how far a quad must reach past its mark along each local axis. Under a
// steep slant that would draw its corners out into needles, so it stops at four pixels.
vec2 q_fringeFor(mat2 toPixels, bool isOnScreen) {
    q_toLocal = inverse(toPixels);
    vec2 pixel = sqrt(q_toLocal[0] * q_toLocal[0] + q_toLocal[1] * q_toLocal[1]);
    vec2 fringe = min(Q_FRINGE * pixel, 4.0 / vec2(length(toPixels[0]), length(toPixels[1])));
    return Q_TILTS == 0 || isOnScreen ? fringe : min(fringe, min(q_room.x, q_room.y));
}

#if Q_SERIES
// Multiplies the colour by that of one point of an array, and returns its size.
float q_readArrays(int style, int index) {
    uvec4 pair = Q_WORDS(Q_DATA, style + 3 + (index >> 1));
    uvec2 own = (index & 1) == 0 ? pair.xy : pair.zw;
    q_color *= q_unpackColor(own.x);
    return uintBitsToFloat(own.y);
}
#endif

#if Q_BOXES || Q_SHADOWS
// A rounded box under 2.5 pixels across is drawn at that size, and fainter. Otherwise the fading of
// its edge would add too much to its area. Returns the enlargement.
vec2 q_enlarge(mat2 toPixels, vec2 halfSize, bool isRound) {
    vec2 pixels = halfSize * vec2(length(toPixels[0]), length(toPixels[1]));
    vec2 factor = isRound && !q_has(q_style, Q_HARD) ? max(1.25 / pixels, 1.0) : vec2(1.0);
    if (Q_TILTS > 0) factor = min(factor, 1.0 + q_room / halfSize);
    q_color /= factor.x * factor.y;
    return factor;
}

void q_readBox(uvec4 head, int style, vec2 stroke, vec2 corner) {
    uvec4 shape = Q_WORDS(Q_DATA, style + 1);
    uvec4 more = Q_WORDS(Q_DATA, style + 2);
    vec2 centre = uintBitsToFloat(head.xy);
    vec2 halfSize = uintBitsToFloat(shape.xy);
    vec2 stretch = vec2(1.0, uintBitsToFloat(more.y));
    mat2 toPixels = q_slopeAt(centre);
    if (q_has(q_style, Q_ON_SCREEN)) stroke *= qu_resolution / sqrt(abs(determinant(toPixels)));
    bool isShadow = (q_style & Q_KIND) == Q_SHADOW;
    float outset = isShadow ? 3.0 * stroke.x : stroke.x;
    bool isRound = !isShadow && ((shape.z | shape.w) != 0u || q_has(q_style, Q_ROUND_JOIN));
    // The straight part of a long bar is exact however thin, and its ends add little.
    vec2 straight = (halfSize - halfSize.yx) * vec2(length(toPixels[0]), length(toPixels[1]));
    stretch *= q_enlarge(toPixels, (halfSize + outset) * stretch, isRound && max(straight.x, straight.y) < 3.0);

    // An outline is a band of quads: some around each corner, and one along each side.
    int chords = int(more.z);
    int vertex = (int(head.z / Q_FIRST_FLAG) + int(corner.x)) % (4 * chords + 4);
    int quadrant = vertex / (chords + 1);
    vec2 side = 2.0 * (chords == 0 ? corner : vec2((quadrant + 1) / 2 == 1, quadrant > 1)) - 1.0;
#if Q_TILTS > 0
    toPixels = q_slopeAt(centre + side * halfSize * stretch);
#endif
    vec2 fringe = q_fringeFor(mat2(toPixels[0] * stretch.x, toPixels[1] * stretch.y), false) * (isShadow ? 2.0 : 1.0);
    q_local = side * (halfSize + outset + fringe);
    if (chords > 0) {
        int turned = vertex - quadrant * (chords + 1);
        if ((quadrant & 1) == 1) turned = chords - turned;
        float chord = radians(90.0) / float(chords);
        vec2 way = sin(vec2(chords - turned, turned) * chord);
        float radius = vec4(unpackUnorm2x16(shape.z), unpackUnorm2x16(shape.w))[quadrant];
        radius *= min(halfSize.x, halfSize.y);
        vec2 outer = (radius + (outset + fringe) * (radius > 0.0 ? 1.25 : 1.5)) / cos(0.5 * chord);
        vec2 inner = max(radius - stroke.y - 1.25 * fringe, 0.0);
        vec2 innerCentre = max(halfSize - max(vec2(radius), stroke.y + 1.25 * fringe), 0.0);
        q_local = side * (corner.y > 0.5 ? innerCentre + way * inner : halfSize - radius + way * outer);
    }
    q_at = centre + q_local * stretch;
    uvec4 bytes = uvec4(q_color * q_unpackColor(more.x) * 255.0 + 0.5) << uvec4(0, 8, 16, 24);
    qv_markSizes = vec4(halfSize, stroke);
    qv_markWords.yzw = uvec3(shape.zw, bytes.r | bytes.g | bytes.b | bytes.a);
}
#endif

#if Q_BOXES && Q_SERIES
void q_readPoint(uvec4 head, int style, int index, vec2 sizes, vec2 corner) {
    q_at = uintBitsToFloat(head.xy);
    float size = q_has(q_style, Q_HAS_ARRAYS) ? q_readArrays(style, index) : sizes.x;
    vec2 halfSize = 0.5 * size * vec2(1.0, Q_FLOATS(Q_DATA, style + 1).x);
    bool isRound = q_has(q_style, Q_ROUND_CAP);
    bool isOnScreen = q_has(q_style, Q_ON_SCREEN);
    mat2 toPixels = isOnScreen ? q_cssToPixels() : q_slopeAt(q_at);
    vec2 stretch = q_enlarge(toPixels, halfSize, isRound);
    vec2 fringe = q_fringeFor(mat2(toPixels[0] * stretch.x, toPixels[1] * stretch.y), isOnScreen);
    q_local = (2.0 * corner - 1.0) * (halfSize + fringe);
    if (isOnScreen) q_shift = toPixels * (q_local * stretch);
    else q_at += q_local * stretch;
    q_paint.xy = 0.5 * q_local / halfSize + 0.5;
    q_paintSlope = mat2(0.5 / halfSize.x, 0.0, 0.0, 0.5 / halfSize.y) * q_toLocal;
    q_isHidden = q_isHidden || size <= 0.0;
    qv_markSizes = vec4(halfSize, 0.0, 0.0);
    qv_markWords.yz = uvec2(isRound ? 0xFFFFFFFFu : 0u);
}
#endif

#if Q_LINES
const uint Q_FIRST_POINT = Q_FIRST_FLAG, Q_LAST_POINT = 2u * Q_FIRST_FLAG;
const uint Q_ON_CURVE = 4u * Q_FIRST_FLAG, Q_DOT = 8u * Q_FIRST_FLAG, Q_SKIP = 0x80000000u;

// From one point to another, in the space that the pen is round in.
vec2 q_penStep(vec2 from, vec2 to) {
    if (!q_has(q_style, Q_ON_SCREEN)) return to - from;
#if Q_TILTS > 0
    vec4 a = q_clipAt(from);
    vec4 b = q_clipAt(to);
    q_isHidden = q_isHidden || min(a.w, b.w) <= 0.0;
    vec2 pixels = (b.xy / b.w - a.xy / a.w) * qu_settings.xy;
#else
    vec2 pixels = q_slopeAt(from) * (to - from);
#endif
    return pixels / qu_resolution * vec2(1.0, qu_settings.w);
}

// A segment is a rectangle. It also has the wedge that the join at its end leaves open.
void q_readLine(uvec4 head, int address, int style, int index, vec2 sizes, vec2 corner) {
    float halfWidth = 0.5 * sizes.x;
    ivec2 steps = ivec2(1, 2);
#if Q_SERIES
    if (q_has(q_style, Q_HAS_ARRAYS)) halfWidth = 0.5 * q_readArrays(style, index);
    if (q_has(q_style, Q_HAS_STRIDES)) {
        // Points that are too close to tell apart would thicken the line, so it takes every 4^n th.
        mat2 toPixels = q_slopeAt(0.5 * q_boxSize);
        vec2 scale = vec2(length(toPixels[0]), length(toPixels[1]));
        vec4 errors = q_data(style + 1) * scale.x + q_data(style + 2) * scale.y;
        int stride = 1 << 2 * int(dot(step(errors, vec4(0.2)), vec4(1.0)));
        // If they are still too close, their soft edges would add up to hard ones that lie too far out.
        vec4 means = q_data(style + 3) * scale.xyxy;
        float pixels = sizes.x * (q_has(q_style, Q_ON_SCREEN) ? qu_resolution : min(scale.x, scale.y));
        if (pixels > 0.99 && length(means.xy) < 2.5 && length(means.zw) * float(stride) < 0.15) q_style |= Q_HARD;
        int left = style - address - 2;
        q_isHidden = q_isHidden || (index & stride - 1) != 0;
        steps = stride < left ? min(ivec2(stride, 2 * stride), left) : ivec2(left, left + 1);
    }
#endif
    uvec4 next = Q_WORDS(Q_DATA, address + steps.x);
    vec2 start = uintBitsToFloat(head.xy);
    vec2 end = uintBitsToFloat(next.xy);
    bool starts = q_has(head.z, Q_FIRST_POINT);
    bool ends = q_has(next.z, Q_LAST_POINT);
    vec2 along = q_penStep(start, end);
    vec2 onward = ends ? along : q_penStep(end, q_data(address + steps.y).xy);
    vec2 lengths = vec2(length(along), length(onward));
    vec2 way = lengths.x > 0.0 ? along / lengths.x : vec2(1.0, 0.0);
    mat2 frame = mat2(way, -way.y, way.x);
    vec2 turn = lengths.y > 0.0 ? onward * frame / lengths.y : vec2(-1.0, 0.0);
    q_isHidden = q_isHidden || halfWidth <= 0.0 || (lengths.x == 0.0 && !starts && !ends);
    // A dot's second point gives only its direction.
    if (q_has(head.z, Q_DOT)) {
        lengths.x = 0.0;
        end = start;
    }

    bool isEnd = corner.x > 0.5;
    bool isOnScreen = q_has(q_style, Q_ON_SCREEN);
    q_at = isEnd ? end : start;
    mat2 toPixels = (isOnScreen ? q_cssToPixels() : q_slopeAt(q_at)) * frame;
    vec2 fringe = q_fringeFor(toPixels, isOnScreen);

    if (q_has(next.z, Q_ON_CURVE)) q_style = q_style & ~Q_BEVEL_JOIN | Q_ROUND_JOIN;
    if (!q_has(q_style, Q_ROUND_JOIN) && (1.0 + turn.x) * sizes.y * sizes.y < 2.0) q_style |= Q_BEVEL_JOIN;
    // It reaches to the next segment's outer corner, and to a mitre's tip if that is further.
    float wedge = turn.x > 0.0 ? abs(turn.y) : 1.0;
    if (!q_has(q_style, Q_ROUND_JOIN | Q_BEVEL_JOIN)) wedge = max(wedge, abs(turn.y) / (1.0 + turn.x));
    float past = 0.2 * fringe.x + (isEnd ? wedge * (halfWidth + max(fringe.x, fringe.y)) : 0.0);
    if (isEnd ? ends : starts) past = fringe.x + (q_has(q_style, Q_ROUND_CAP | Q_SQUARE_CAP) ? halfWidth : 0.0);

    vec2 offset = (2.0 * corner - 1.0) * vec2(past, halfWidth + fringe.y);
    if (isOnScreen) q_shift = toPixels * offset;
    else q_at += frame * offset;
    q_local = offset + vec2(corner.x * lengths.x, 0.0);
    q_style |= (starts ? Q_STARTS : 0u) | (ends ? Q_ENDS : 0u);
    qv_markSizes = vec4(lengths.x, halfWidth, turn);
    // It can leave pixels to the next segment only if that is alike, and is drawn after it.
    bool defers = !q_has(next.z, Q_SKIP) && !q_has(q_style, Q_HAS_ARRAYS);
    qv_markWords.y = floatBitsToUint(defers ? lengths.y : 0.0);
}
#endif

#if Q_CELLS
// Neighbours work out a corner that they share from the same numbers, so no crack opens.
void q_readTile(uvec4 head, int style, vec2 size, vec2 corner) {
    vec4 grid = q_data(style + 1);
    q_at = grid.xy + (vec2(head.xx >> uvec2(0, 12) & 4095u) + corner) * size * grid.zw;
    mat2 toPixels = q_slopeAt(q_at);
    q_toLocal = inverse(mat2(toPixels[0] * grid.z, toPixels[1] * grid.w));
    q_local = 1.0 + corner * size;
    qv_markSizes.xy = size;
    qv_markWords.yz = uvec2(uint(style) + head.y, head.x >> 24);
}
#endif

// Returns the slot of its image.
uint q_readMark(uvec4 head, int address, vec2 corner) {
    int style = int(head.z & Q_FIRST_FLAG - 1u);
    uvec4 first = Q_WORDS(Q_DATA, style);
    vec2 sizes = uintBitsToFloat(first.zw);
    q_style = first.y & Q_STYLE;
    q_boxSize = q_data(q_picture + 1).yz;
    q_shift = vec2(0.0);

    // A node may have marks for each of several cameras. A view shows those made for its scale.
    float area = abs(determinant(q_slopeAt(0.5 * q_boxSize)));
    float level = clamp(2.0 * log2(area) + 256.0, 0.0, 510.0);
    q_isHidden = area == 0.0 || level < float(first.y >> 14 & 511u) || level >= float(first.y >> 23);

    uint kind = q_style & Q_KIND;
    int index = address - q_picture - 4;
#if Q_BOXES || Q_SHADOWS
    if (kind == Q_BOX || kind == Q_SHADOW) q_readBox(head, style, sizes, corner);
#endif
#if Q_BOXES && Q_SERIES
    if (kind == Q_POINT) q_readPoint(head, style, index, sizes, corner);
#endif
#if Q_LINES
    if (kind == Q_LINE) q_readLine(head, address, style, index, sizes, corner);
#endif
#if Q_CELLS
    if (kind == Q_CELL) q_readTile(head, style, sizes, corner);
#endif
    q_color *= q_unpackColor(first.x);
    q_point = vec4(q_at / q_boxSize, 0.0, 0.0);
    q_texel = vec2(0.0);
    q_frame = vec4(0.0, 0.0, 1.0, 1.0);
#if Q_MESHES
    if (q_has(q_style, Q_PAINT)) {
        uvec4 place = Q_WORDS(Q_DATA, style - 3);
        if (kind != Q_POINT) {
            mat2 toPaint = mat2(q_data(style - 4));
            q_paintSlope = toPaint * inverse(q_slopeAt(q_at));
            q_paint.xy = toPaint * q_at + uintBitsToFloat(place.xy) + q_paintSlope * q_shift;
        }
        bool isPattern = (q_style & Q_PAINT) == Q_PAINT;
        q_point.w = isPattern ? uintBitsToFloat(place.w) : -2.0;
        if (!isPattern) q_style |= place.w;
        q_frame = q_wholeTexels(q_data(style - 2));
        q_edge = q_data(style - 1);
        return place.z;
    }
#endif
    return 0xFFFFFFu;
}

// Once gl_Position has been set, for every vertex of a draw with marks.
void q_finishMark() {
    qv_markWords.x = q_style;
    if (q_style == 0u) return;
    if (Q_TILTS == 0 || q_shift != vec2(0.0)) {
        // The rasteriser rounds corners, and would take the mark's edges with them. So they are
        // rounded here, to a step that every rasteriser has, and the mark is kept where it lies.
        vec2 pixels = (gl_Position.xy / gl_Position.w + 1.0) * qu_settings.xy + q_shift;
        vec2 rounded = round(pixels * 16.0) / 16.0;
        q_isHidden = q_isHidden || gl_Position.w <= 0.0;
        q_local += q_toLocal * (rounded - pixels);
#if Q_MESHES
        if (q_has(q_style, Q_PAINT)) q_paint.xy += q_paintSlope * (rounded - pixels);
#endif
        gl_Position = vec4(rounded / qu_settings.xy - 1.0, gl_Position.z / gl_Position.w, 1.0);
    }
    // A hard edge that passes through the centre of a pixel must give it to one side only.
    if (q_has(q_style, Q_HARD)) q_local += q_toLocal * (q_tieBreak() * vec2(1.0, 1.618));
    qv_mark = vec4(q_local, q_paint.xy);
    if (q_isHidden) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

#define Q_IS_MARK (q_style != 0u)
#else
#define Q_IS_MARK false
#endif
