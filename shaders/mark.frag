// How much of a pixel a mark covers. Follows table.glsl and mark.glsl. A pixel counts as a box along
// the mark's own axes, so that what is thinner than a pixel grows faint in proportion.
#if Q_MARKS
// How much of each local axis one pixel spans.
vec2 q_pixel;
// The local steps to the next pixel along the target's two axes.
mat2 q_steps;

// How much of a pixel `width` wide lies before an edge that is `room` past its centre.
#define Q_BEFORE(room, width) clamp((room) / (width) + 0.5, 0.0, 1.0)
// How much of one whose centre is `offset` from the middle of a band lies in it.
#define Q_WITHIN(offset, halfBand, width) (Q_BEFORE(halfBand - offset, width) - Q_BEFORE(-halfBand - offset, width))

// The same for a pixel's width in a direction, which has the length one.
float q_widthAlong(vec2 normal) {
    return max(length(normal * q_steps), 1e-18);
}

#if Q_BOXES || Q_SHADOWS
// That of the corner that a point is nearest to.
float q_radiusAt(vec2 point) {
    uint pair = point.y < 0.0 ? qv_markWords.y : qv_markWords.z;
    uint share = (point.x < 0.0) == (point.y < 0.0) ? pair & 65535u : pair >> 16;
    return float(share) / 65535.0 * min(qv_markSizes.x, qv_markSizes.y);
}
#endif

#if Q_BOXES
// For its fill, and for its stroke.
vec2 q_coverBox(uint style) {
    vec2 point = abs(qv_mark.xy);
    float radius = q_radiusAt(qv_mark.xy);
    // Three boxes at once: its own, and the stroke's outer and inner edges.
    vec3 outsets = vec3(0.0, qv_markSizes.z, -qv_markSizes.w);
    vec3 halfWidths = max(qv_markSizes.x + outsets, 0.0);
    vec3 halfHeights = max(qv_markSizes.y + outsets, 0.0);
    vec3 covers = Q_WITHIN(point.x, halfWidths, q_pixel.x) * Q_WITHIN(point.y, halfHeights, q_pixel.y);

    vec2 corner = point - qv_markSizes.xy + radius;
    if (min(corner.x, corner.y) > 0.0 && (radius > 0.0 || q_has(style, Q_ROUND_JOIN))) {
        float away = length(corner);
        vec3 radii = radius + outsets;
        vec3 rounded = min(covers, Q_BEFORE(radii - away, q_widthAlong(sign(qv_mark.xy) * corner / away)));
        covers = mix(covers, rounded, greaterThan(radii, vec3(0.0)));
    }
    return vec2(covers.x, max(covers.y - covers.z, 0.0));
}
#endif

#if Q_SHADOWS
// The share of a normal distribution that lies below so many deviations, within 0.001.
vec2 q_normalShare(vec2 deviations) {
    vec2 x = clamp(deviations, -5.0, 5.0);
    return 1.0 / (1.0 + exp(-x * (1.5976 + 0.070566 * x * x)));
}

// A blurred box is exact across each row. Rows that are within reach are summed in a few strips.
float q_coverShadow(int strips) {
    vec2 halfSize = qv_markSizes.xy;
    vec2 deviation = sqrt(qv_markSizes.z * qv_markSizes.z + q_pixel * q_pixel / 12.0);
    vec2 point = qv_mark.xy;
    float top = clamp(point.y - 3.2 * deviation.y, -halfSize.y, halfSize.y);
    float bottom = clamp(point.y + 3.2 * deviation.y, -halfSize.y, halfSize.y);
    float height = (bottom - top) / float(strips);
    float sum = 0.0;
    for (int i = 0; i < strips; ++i) {
        float y = top + (float(i) + 0.5) * height;
        vec2 radii = vec2(q_radiusAt(vec2(-1.0, y)), q_radiusAt(vec2(1.0, y)));
        vec2 into = max(abs(y) - halfSize.y + radii, 0.0);
        vec2 sides = (halfSize.x - radii + sqrt(max(radii * radii - into * into, 0.0))) * vec2(-1.0, 1.0);
        vec2 across = q_normalShare((sides - point.x) / deviation.x);
        vec2 down = q_normalShare((y + vec2(-0.5, 0.5) * height - point.y) / deviation.y);
        sum += (across.y - across.x) * (down.y - down.x);
    }
    return sum * 1.0015;
}
#endif

#if Q_LINES
// For a mitre or a bevel. `point` is from the corner, and the line turns towards positive y.
float q_coverCorner(vec2 point, vec2 turn, float halfWidth, bool isBevel) {
    vec2 normal = vec2(turn.y, -turn.x);
    vec2 offsets = vec2(-point.y, dot(point, normal));
    vec2 widths = vec2(q_pixel.y, q_widthAlong(normal));
    vec2 sides = Q_WITHIN(abs(offsets), halfWidth, widths);
    vec2 before = Q_BEFORE(halfWidth - offsets, widths);
    // A sharp tip is thinner than a pixel well before it ends.
    float cover = min(min(sides.x, sides.y), turn.x < 0.0 ? max(before.x + before.y - 1.0, 0.0) : 1.0);
    vec2 outwards = normalize(turn.x < 0.0 ? vec2(1.0, 0.0) - turn : normal - vec2(0.0, 1.0));
    float room = -outwards.y * halfWidth - dot(point, outwards);
    return isBevel ? min(cover, Q_BEFORE(room, q_widthAlong(outwards))) : cover;
}

// Neighbouring segments meet at hard cuts, so that their soft edges do not add up.
float q_coverLine(uint style, float alpha) {
    float span = qv_markSizes.x;
    float halfWidth = qv_markSizes.y;
    vec2 turn = vec2(qv_markSizes.z, abs(qv_markSizes.w));
    vec2 mirror = vec2(1.0, qv_markSizes.w < 0.0 ? -1.0 : 1.0);
    vec2 point = qv_mark.xy * mirror;
    q_steps = mat2(q_steps[0] * mirror, q_steps[1] * mirror);
    vec2 fromEnd = point - vec2(span, 0.0);
    bool starts = q_has(style, Q_STARTS);
    bool ends = q_has(style, Q_ENDS);
    bool hasRoundCaps = q_has(style, Q_ROUND_CAP);
    float thickness = 2.0 * halfWidth / q_pixel.y;
    // They overlap a little, or rounding would leave pinholes.
    float overlap = min(0.004 * q_pixel.x, 0.02 * span);

    float cover = Q_WITHIN(abs(point.y), halfWidth, q_pixel.y);
    float cap = q_has(style, Q_SQUARE_CAP) ? halfWidth : 0.0;
    vec2 kept = Q_BEFORE(vec2(point.x, -fromEnd.x) + cap, q_pixel.x);
    if (hasRoundCaps) kept = vec2(1.0);
    if (!starts) kept.x = step(-2.0 * overlap, point.x);
    float onward = dot(fromEnd, turn);
    if (!ends) kept.y = float(fromEnd.x <= 0.0 || onward < 0.0);

    bool isPast = fromEnd.x > 0.0;
    bool isCap = isPast ? ends : starts && point.x < 0.0;
    if (isCap ? hasRoundCaps : isPast) {
        vec2 ray = isPast ? fromEnd : point;
        float away = length(ray);
        cover = isCap || q_has(style, Q_ROUND_JOIN)
            ? Q_WITHIN(away, halfWidth, q_widthAlong(ray / away))
            : q_coverCorner(fromEnd, turn, halfWidth, q_has(style, Q_BEVEL_JOIN));
        // A thin line's caps and joins are small in both directions.
        cover *= min(thickness, 1.0);
    }
    cover *= max(kept.x + kept.y - 1.0, 0.0);

    // Inside a turn the next segment is drawn over this one, which leaves it what it will cover.
    if (!ends && thickness > 0.9 && onward >= 0.0 && onward < uintBitsToFloat(qv_markWords.y)) {
        vec2 normal = vec2(turn.y, -turn.x);
        float next = Q_WITHIN(abs(dot(fromEnd, normal)), halfWidth, q_widthAlong(normal));
        cover = max(cover - next, 0.0) / max(1.0 - alpha * next, 1e-3);
    }
    return cover;
}
#endif

#if Q_CELLS
uniform usampler2D qu_table4;

float q_gridByte(int index) {
    uvec4 words = Q_WORDS(qu_table4, int(qv_markWords.y) + (index >> 4));
    return float(words[index >> 2 & 3] >> 8 * (index & 3) & 255u);
}

// A cell with too many edges has its coverage at every half unit.
float q_coverGrid() {
    int columns = int(2.0 * qv_markSizes.x) + 1;
    vec2 at = 2.0 * clamp(qv_mark.xy - 1.0, vec2(0.0), qv_markSizes.xy - 1e-3);
    int index = int(at.y) * columns + int(at.x);
    vec2 left = vec2(q_gridByte(index), q_gridByte(index + columns));
    vec2 right = vec2(q_gridByte(index + 1), q_gridByte(index + columns + 1));
    vec2 rows = mix(left, right, fract(at.x));
    return mix(rows.x, rows.y, fract(at.y)) / 255.0;
}

// Each edge adds the part of the pixel that is right of it if it runs down, and takes that away if
// it runs up. The cell has them for a margin of one unit.
float q_coverEdges(int count) {
    // Under a skew the pixel leans in the cell's units, so that it is still a square on the target.
    vec2 size = min(vec2(abs(determinant(q_steps)) / q_pixel.y, q_pixel.y), 2.0);
    float lean = (q_steps[0].x * q_steps[0].y + q_steps[1].x * q_steps[1].y) / q_pixel.y;
    lean = clamp(lean, size.x - 2.0, 2.0 - size.x);
    vec2 toUnits = 1.0 / max(size, 1e-18);
    float sum = 0.0;
    for (int i = 0; i < count; ++i) {
        vec4 edge = Q_FLOATS(qu_table4, int(qv_markWords.y) + i) - qv_mark.xyxy;
        edge.yw *= toUnits.y;
        edge.xz = (edge.xz - lean * edge.yw) * toUnits.x;
        vec2 ys = clamp(edge.yw, -0.5, 0.5);
        if (ys.x == ys.y) continue;
        vec2 rooms = 0.5 - (edge.x + (ys - edge.y) * ((edge.z - edge.x) / (edge.w - edge.y)));
        float low = min(rooms.x, rooms.y);
        float high = max(rooms.x, rooms.y);
        vec2 inside = clamp(vec2(low, high), 0.0, 1.0);
        float area = 0.5 * (inside.y - inside.x) * (inside.y + inside.x) + max(high - max(low, 1.0), 0.0);
        sum += (ys.y - ys.x) * (high - low < 1e-4 ? inside.x : area / (high - low));
    }
    return clamp(sum, 0.0, 1.0);
}
#endif

// The coverage of its own colour, and of a stroke that lies over that. Call it outside any branch.
vec2 q_coverMark(float alpha) {
    uint style = qv_markWords.x;
    uint kind = style & Q_KIND;
    bool isHard = q_has(style, Q_HARD);
    q_steps = mat2(dFdx(qv_mark.xy), dFdy(qv_mark.xy)) * (isHard ? 1.0 / 256.0 : 1.0);
    q_pixel = max(sqrt(q_steps[0] * q_steps[0] + q_steps[1] * q_steps[1]), 1e-18);

    vec2 cover = vec2(1.0, 0.0);
#if Q_BOXES
    if (kind == Q_BOX || kind == Q_POINT) cover = q_coverBox(style);
    if (q_has(style, Q_OUTLINE)) cover = vec2(cover.y, 0.0);
#endif
#if Q_SHADOWS
    // Software GL runs both sides of a branch, but not the turns of a loop.
    float shadow = q_coverShadow(kind == Q_SHADOW ? 12 : 0);
    if (kind == Q_SHADOW) cover.x = shadow;
#endif
#if Q_LINES
    if (kind == Q_LINE) cover.x = q_coverLine(style, alpha);
#endif
#if Q_CELLS
    uint count = kind == Q_CELL ? qv_markWords.z : 0u;
    if (count == Q_GRID) cover.x = q_coverGrid();
    else if (count > 0u) cover.x = q_coverEdges(int(count));
#endif
    // Under a half, so that regions with an edge in common leave no gap.
    return isHard ? step(0.2, cover) : cover;
}

bool q_isPlainMark() {
    return qv_markWords.x != 0u && !q_has(qv_markWords.x, Q_PAINT);
}

// As anything does that is no mark, and unlike a gradient.
bool q_showsPicture() {
    return qv_markWords.x == 0u || (qv_markWords.x & Q_PAINT) == Q_PAINT;
}

// How far the pixel is along the ray from the focus to the unit circle.
float q_radialShare() {
    float focus = float(qv_markWords.x >> 18) / 16384.0;
    vec2 ray = qv_mark.zw - vec2(focus, 0.0);
    float room = 1.0 - focus * focus;
    return (focus * ray.x + sqrt(ray.x * ray.x + room * ray.y * ray.y)) / room;
}

// Where a mark samples its frame. Anything else samples at `own`.
vec2 q_paintPoint(vec2 own) {
    uint paint = qv_markWords.x & Q_PAINT;
    if (paint == 0u) return own;
    if (paint == Q_PAINT) return (qv_markWords.x & Q_KIND) == Q_POINT ? clamp(qv_mark.zw, 0.0, 1.0) : qv_mark.zw;
    float along = paint == Q_RADIAL ? q_radialShare() : qv_mark.z;
    if (q_has(qv_markWords.x, Q_REPEATS)) along = fract(along);
    if (q_has(qv_markWords.x, Q_REFLECTS)) along = 1.0 - abs(mod(along, 2.0) - 1.0);
    return vec2(clamp(along, 0.0, 1.0), 0.5);
}
#endif
