#include "kinds/shape/series_marks.h"

#include "forward/record_tables.h"

namespace quadrille {
namespace {

using Texel = Marks::Texel;
using Mode = Series::Mode;

// How far points may be from the line through every 4th, 16th, 64th and 256th: in x, and in y. Then
// the mean step from a point to the next, and the same with its wavering left out.
std::array<Texel, 3> measureStrides(std::span<const Texel> heads) {
    using namespace simd;
    // Two points side by side.
    const auto pairAt = [&](size_t one, size_t other) {
        return std::bit_cast<F32x4>(
            U64x2{load<uint64_t>(&heads[one]), load<uint64_t>(&heads[other])});
    };
    const size_t last = heads.size() - 1;
    const auto at = [&](size_t index) {
        return pairAt(std::min(index, last), std::min(index, last));
    };
    F32x4 error{};
    glm::mat2x4 errors;
    for (size_t half = 1, level = 0; level < 8; half *= 2, ++level) {
        F32x4 most{};
        const auto add = [&](F32x4 before, F32x4 middle, F32x4 after) {
            most = maximum(most, absolute(before + after - 2.0F * middle));
        };
        size_t i = half;
        for (; i + 3 * half <= last; i += 4 * half) {
            add(pairAt(i - half, i + half), pairAt(i, i + 2 * half),
                pairAt(i + half, i + 3 * half));
        }
        for (; i < last; i += 2 * half) add(at(i - half), at(i), at(i + half));
        error += maximum(most, pick<2, 3, 0, 1>(most)) / 2.0F;
        for (const int axis : {0, 1}) errors[axis][static_cast<int>(level / 2)] = error[axis];
    }
    constexpr size_t kRun = 64;
    F32x4 steps{};
    for (size_t i = 0; i < heads.size(); i += kRun) {
        const F32x4 ahead = pairAt(std::min(i + 1, last), std::min(i + kRun, last));
        steps += absolute(ahead - at(i)) * F32x4{kRun, kRun, 1, 1};
    }
    return {texelOf(errors[0]), texelOf(errors[1]),
            std::bit_cast<Texel>(steps / static_cast<float>(heads.size()))};
}

// A strip has two more heads, for the end of its last segment and the join there.
void writeHeads(const Series& series, const SeriesPart& part, MarkWriter& writer) {
    const SeriesArrays& points = *part.arrays;
    const size_t first = part.first;
    const size_t count = part.count;
    const bool hasGaps = part.extent.hasGaps;
    Marks& marks = writer.marks();
    // The style comes first in `rest`, but for a picture's paint.
    const uint32_t style = series.mode == Mode::Picture ? 4 : 0;
    const size_t used =
        series.mode == Mode::Strip ? std::min(count + 1, points.positions.size() - first) : count;
    marks.heads.resize(series.mode == Mode::Strip ? used + 1 : used);
    const std::span heads = marks.heads;
    points.positions.writeHeads(heads.first(used), first, marks.box.low, style);

    if (series.mode == Mode::Strip) {
        heads[used] = writer.headAt(
            points.isPoint(first + used) ? points.positions[first + used] : glm::dvec2(0),
            Marks::kSkip);
        heads[used - 1].z |= Marks::kSkip;
        for (size_t i = 0; i < used; i = hasGaps || i + 1 == used ? i + 1 : used - 1) {
            const bool ends = !points.isPoint(first + i + 1);
            heads[i].z |= (!points.isPoint(first + i - 1) ? line_point::kFirst : 0) |
                          (ends ? line_point::kLast : 0) |
                          (ends || !points.isPoint(first + i) ? Marks::kSkip : 0);
        }
    } else if (series.mode == Mode::Segments) {
        for (size_t i = 0; i < used; ++i) {
            const bool draws =
                i % 2 == 0 && points.isPoint(first + i) && points.isPoint(first + i + 1);
            heads[i].z |= draws ? line_point::kFirst : line_point::kLast | Marks::kSkip;
        }
    } else if (hasGaps) {
        for (size_t i = 0; i < used; ++i)
            heads[i].z |= points.isPoint(first + i) ? 0 : Marks::kSkip;
    }
}

// A colour and a size for each point.
void writeArrays(const Series& series, const SeriesPart& part, Marks& marks) {
    const auto& [positions, colors, sizes] = *part.arrays;
    const size_t start = marks.rest.size();
    marks.rest.resize(start + (part.count + 1) / 2);
    auto* out = reinterpret_cast<glm::uvec2*>(&marks.rest[start]);
    for (size_t i = part.first; i < part.first + part.count; ++i) {
        const float size = sizes.empty() ? static_cast<float>(series.size) : sizes[i];
        *out++ = {colors.empty() ? UINT32_MAX : markColor(colors[i]),
                  std::bit_cast<uint32_t>(size)};
    }
}

}  // namespace

void writeSeriesMarks(const Series& series, const SeriesPart& part, MarkWriter& writer) {
    using namespace mark_style;
    const SeriesArrays& points = *part.arrays;
    const bool hasGaps = part.extent.hasGaps;
    const bool hasArrays = !points.colors.empty() || !points.sizes.empty();
    Marks& marks = writer.marks();
    MarkSummary& summary = marks.summary;
    summary.features =
        mark_feature::kSeries | (series.isLine() ? mark_feature::kLines : mark_feature::kBoxes);
    summary.hasSkips = hasGaps || series.mode == Mode::Segments;
    summary.lastSkips = series.mode == Mode::Strip ? 2 : 0;
    summary.reach =
        static_cast<float>(series.isOnScreen ? std::max(part.reach, series.hitWidth / 2) : 0);

    writeHeads(series, part, writer);

    const bool hasStrides = series.mode == Mode::Strip && !hasGaps && !hasArrays;
    const uint32_t bits =
        (series.isLine() ? kLine | kJoin * static_cast<uint32_t>(Join::Round) : kPoint) |
        (series.mode == Mode::Circle ? kCap * static_cast<uint32_t>(Cap::Round) : 0) |
        (series.isOnScreen ? kOnScreen : 0) | (hasArrays ? kHasArrays : 0) |
        (hasStrides ? kHasStrides : 0);
    const MarkPaint paint{
        points.colors.empty() ? markColor(series.color) : UINT32_MAX, !series.isSmooth,
        series.mode == Mode::Picture ? PaintType::Pattern : PaintType::Color, series.picture};
    if (hasStrides) {
        writer.addStyle(paint, bits, {series.size, 0},
                        measureStrides(std::span(marks.heads).first(marks.heads.size() - 1)));
    } else {
        writer.addStyle(paint, bits, {series.size, 0},
                        std::array{texelOf({series.aspect, 0, 0, 0}), Texel()});
    }
    if (!summary.runs.empty()) summary.runs[0].first = 0;
    if (hasArrays) writeArrays(series, part, marks);
}

}  // namespace quadrille
