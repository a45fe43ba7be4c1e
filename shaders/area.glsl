// The mean of the texels that a pixel covers, within one frame. Follows images.glsl.
//
// The GPU's own mipmapping would mix in a frame's neighbours, blur what is squashed along one axis,
// and know nothing of where a frame repeats. So a pixel's box is summed here, exactly, in runs of
// two texels, which one filtered read covers. Mipmaps only keep the runs few.
// Q_AREAS is 1 if pictures only repeat, and 2 if they may be reduced.
#if Q_AREAS && !Q_VERTEX
uniform vec2 qu_imageSize[Q_UNITS];
uniform float qu_nearestUnits;
uniform float qu_mipmappedUnits;

bool q_hasUnit(float units, float unit) {
    return (int(units) >> int(unit) & 1) == 1;
}

bool q_isNearestUnit(float unit) {
    return Q_NEAREST == 1 && q_hasUnit(qu_nearestUnits, unit);
}

// In texels, along each of the image's axes. Call it outside any branch.
vec2 q_footprint(vec2 point, float unit) {
    if (Q_AREAS == 1) return vec2(1.0);
    vec2 across = dFdx(point);
    vec2 down = dFdy(point);
    return sqrt(across * across + down * down) * qu_imageSize[int(unit)];
}

bool q_isReduced(vec2 footprint) {
    return max(footprint.x, footprint.y) > 1.02;
}

// The next run along one axis, of at most `left`: where to read, its length, and its length again
// unless it is clear. `ends` has those of the whole picture, and then of its stored part.
vec3 q_run(float at, float left, vec4 ends, float texels, bool reaches) {
    if (reaches) at = ends.x + mod(at - ends.x, ends.y - ends.x);
    float first = floor(at + 1e-3);
    bool isBefore = reaches && at < ends.z - 1e-3;
    bool isClear = reaches && (isBefore || at > ends.w - 1e-3);
    float end = min(at + left, isBefore ? ends.z : isClear ? ends.y : min(first + texels, ends.w));
    float span = max(end - at, 2e-3);
    return vec3(first + 0.5 + max(end - first - 1.0, 0.0) / span, span, isClear ? 0.0 : span);
}

// Rectangles are in the image's own 0 to 1. `whole` is the picture, which is clear outside `stored`,
// and no texel outside `own` is read. `wrap` is the w of q_point. `isOn` is in place of a branch,
// which software GL would run. It also pays for every line, so what a variant cannot need is constant.
vec4 q_average(vec2 centre, vec2 footprint, vec4 whole, vec4 stored, vec4 own, float wrap, float unit, bool isOn) {
    vec2 size = qu_imageSize[int(unit)];
    bool isNearest = q_isNearestUnit(unit);
    own = clamp(round(own * size.xyxy), vec4(0.0), size.xyxy);
#if Q_MIPMAPS
    vec2 sides = own.zw - own.xy;
    float level = floor(log2(max(min(footprint.x, footprint.y) / 2.0, max(footprint.x, footprint.y) / 30.0)));
    // Some texel of the level must lie wholly inside the frame.
    float mostLevel = sides == size ? log2(max(size.x, size.y)) : log2(min(sides.x, sides.y) / 3.0);
    level = q_hasUnit(qu_mipmappedUnits, unit) ? max(min(level, floor(mostLevel)), 0.0) : 0.0;

    // From here on, lengths are texels of that level. Where a halving was not exact, each has
    // gathered a little from beyond its edges.
    vec2 halved = size * exp2(-level);
    vec2 grid = max(floor(halved), 1.0);
    vec4 inner = own / size.xyxy * grid.xyxy;
    vec4 slack = 0.5 * vec2(notEqual(halved, grid)).xyxy * vec4(notEqual(own, vec4(0.0, 0.0, size))) - 1e-3;
    vec4 safe = vec4(ceil(inner.xy + slack.xy) + 0.5, floor(inner.zw - slack.zw) - 0.5);
    vec2 box = footprint / size * grid;
#else
    const float level = 0.0;
    vec2 grid = size, box = footprint;
    vec4 safe = own + vec4(0.5, 0.5, -0.5, -0.5);
#endif
    whole *= grid.xyxy;
    bool reaches = wrap < -1.5;
    stored = reaches ? clamp(stored * grid.xyxy, whole.xyxy, whole.zwzw) : whole;

    // A box one texel wide is the usual filtering, and one of no width is none.
    vec2 width = mix(box, vec2(isNearest ? 4e-3 : 1.0), lessThanEqual(footprint, vec2(1.02)));
    vec2 start = centre * grid - width / 2.0;
    // At an edge it slides inside. Cut short, it would flicker there.
    width = max(min(width, whole.zw - whole.xy), 4e-3);
    if (wrap != -3.0) start = max(min(start, whole.zw - width), whole.xy);
    // Without mipmaps enough, the runs are spread out.
    vec2 stride = max(max(width / 62.0, sqrt(width.x * width.y / 256.0)), 1.0);
    float texels = isNearest ? 1.0 : 2.0;

    vec4 sum = vec4(0.0);
    float weight = 1e-9;
    vec2 done = vec2(0.0);
    for (int i = 0; isOn && i < 400 && done.y < width.y - 1e-3; ++i) {
        vec3 column = q_run(start.x + done.x, width.x - done.x, vec4(whole.xz, stored.xz), texels, reaches);
        vec3 row = q_run(start.y + done.y, width.y - done.y, vec4(whole.yw, stored.yw), texels, reaches);
        vec2 point = clamp(vec2(column.x, row.x), safe.xy, safe.zw) / grid;
        sum += Q_TEXEL * (column.z * row.z);
        weight += column.y * row.y;
        done.x += column.y * stride.x;
        if (done.x >= width.x - 1e-3) done = vec2(0.0, done.y + row.y * stride.y);
    }
    return sum / weight;
}

// The same for a sample whose `source`, `limits` and `wrap` are as elsewhere.
vec4 q_averageFrame(vec2 centre, vec2 footprint, vec4 source, vec4 stored, vec4 limits, float wrap, float unit, bool isOn) {
    vec4 own = limits + vec4(-0.5, -0.5, 0.5, 0.5) / qu_imageSize[int(unit)].xyxy;
    vec4 whole = vec4(source.xy + min(source.zw, 0.0), source.xy + max(source.zw, 0.0));
    bool staysInside = wrap > -1.5;
    if (staysInside) whole = stored = clamp(own, 0.0, 1.0);
    vec4 mean = q_average(centre, footprint, whole, stored, own, wrap, unit, isOn);
    return staysInside ? mean : mean * q_isWithin(centre, whole);
}

// Whether a sample needs those. One that repeats does near its joins, unless it is not filtered.
bool q_needsAverage(vec2 at, vec2 footprint, vec4 source, float wrap, float unit) {
    vec2 fromJoin = abs(q_toImage(at - round(at), source) - source.xy) * qu_imageSize[int(unit)];
    return q_isReduced(footprint) ||
        (wrap == -3.0 && min(fromJoin.x, fromJoin.y) < 0.49 && !q_isNearestUnit(unit));
}
#endif
