#include "kinds/shape/series.h"

#include "core/color.h"
#include "forward/record_tables.h"
#include "scene/marquee.h"

namespace quadrille {
namespace {

using Texel = Marks::Texel;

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

}  // namespace

void Series::measureSizes(uint32_t index) {
    if (sizes.empty()) return;
    // A strip runs on to the first point of the next block.
    const std::span rest = std::span(sizes).subspan(size_t{index} * kBlockPoints);
    blocks[index].largest =
        std::ranges::max(rest.first(std::min<size_t>(kBlockPoints + 1, rest.size())));
}

void Series::writeBlock(uint32_t index, MarkWriter& writer) const {
    using namespace mark_style;
    const size_t first = size_t{index} * kBlockPoints;
    const size_t count = std::min<size_t>(kBlockPoints, positions.size() - first);
    const bool hasGaps = positions.extentOf(index).hasGaps;
    const bool hasArrays = !colors.empty() || !sizes.empty();
    Marks& marks = writer.marks();
    MarkSummary& summary = marks.summary;
    summary.features =
        mark_feature::kSeries | (isLine() ? mark_feature::kLines : mark_feature::kBoxes);
    summary.hasSkips = hasGaps || mode == Mode::Segments;
    summary.lastSkips = mode == Mode::Strip ? 2 : 0;
    summary.reach = static_cast<float>(isOnScreen ? std::max(reachOf(index), hitWidth / 2) : 0);

    // The style comes first in `rest`, but for a picture's paint. A strip has two more points, for
    // the end of its last segment and the join there.
    const uint32_t style = mode == Mode::Picture ? 4 : 0;
    const size_t used = mode == Mode::Strip ? std::min(count + 1, positions.size() - first) : count;
    marks.heads.resize(mode == Mode::Strip ? used + 1 : used);
    const std::span heads = marks.heads;
    positions.writeHeads(heads.first(used), first, marks.box.low, style);

    if (mode == Mode::Strip) {
        heads[used] = writer.headAt(isPoint(first + used) ? positions[first + used] : glm::dvec2(0),
                                    Marks::kSkip);
        heads[used - 1].z |= Marks::kSkip;
        for (size_t i = 0; i < used; i = hasGaps || i + 1 == used ? i + 1 : used - 1) {
            const bool ends = !isPoint(first + i + 1);
            heads[i].z |= (!isPoint(first + i - 1) ? line_point::kFirst : 0) |
                          (ends ? line_point::kLast : 0) |
                          (ends || !isPoint(first + i) ? Marks::kSkip : 0);
        }
    } else if (mode == Mode::Segments) {
        for (size_t i = 0; i < used; ++i) {
            const bool draws = i % 2 == 0 && isPoint(first + i) && isPoint(first + i + 1);
            heads[i].z |= draws ? line_point::kFirst : line_point::kLast | Marks::kSkip;
        }
    } else if (hasGaps) {
        for (size_t i = 0; i < used; ++i) heads[i].z |= isPoint(first + i) ? 0 : Marks::kSkip;
    }

    const bool hasStrides = mode == Mode::Strip && !hasGaps && !hasArrays;
    const uint32_t bits = (isLine() ? kLine | kJoin * static_cast<uint32_t>(Join::Round) : kPoint) |
                          (mode == Mode::Circle ? kCap * static_cast<uint32_t>(Cap::Round) : 0) |
                          (isOnScreen ? kOnScreen : 0) | (hasArrays ? kHasArrays : 0) |
                          (hasStrides ? kHasStrides : 0);
    const auto premultiplied = [](uint32_t argb) {
        return packColor(premultiply(unpackColor(argb)));
    };
    const MarkPaint paint{colors.empty() ? premultiplied(color) : UINT32_MAX, !isSmooth,
                          mode == Mode::Picture ? PaintType::Pattern : PaintType::Color, picture};
    if (hasStrides) {
        writer.addStyle(paint, bits, {size, 0}, measureStrides(heads.first(used)));
    } else {
        writer.addStyle(paint, bits, {size, 0}, std::array{texelOf({aspect, 0, 0, 0}), Texel()});
    }
    if (!summary.runs.empty()) summary.runs[0].first = 0;
    if (!hasArrays) return;

    const size_t arrays = marks.rest.size();
    marks.rest.resize(arrays + (count + 1) / 2);
    auto* out = reinterpret_cast<glm::uvec2*>(&marks.rest[arrays]);
    for (size_t i = first; i < first + count; ++i)
        *out++ = {colors.empty() ? UINT32_MAX : premultiplied(colors[i]),
                  std::bit_cast<uint32_t>(static_cast<float>(sizeAt(i)))};
}

std::optional<Series::Find> Series::findInBlock(uint32_t index, const Probe& probe) const {
    const glm::dmat2 toPen = isOnScreen ? glm::inverse(probe.pixel) : glm::dmat2(1.0);
    const glm::dvec2 pixel =
        isOnScreen ? glm::abs(probe.pixel[0]) + glm::abs(probe.pixel[1]) : glm::dvec2(1);
    const Box near =
        Box{probe.point, probe.point}.grown(pixel * std::max(reachOf(index), hitWidth / 2));
    if ((positions.extentOf(index).box & near).containsNothing()) return std::nullopt;

    std::optional<Find> found;
    const size_t first = size_t{index} * kBlockPoints;
    const size_t step = isLine() ? 1 : 0;
    for (size_t i = first; i < first + kBlockPoints && i + step < positions.size();
         i += mode == Mode::Segments ? 2 : 1) {
        const glm::dvec2 start = positions[i];
        const glm::dvec2 end = positions[i + step];
        if (std::max(start.x, end.x) < near.low.x || std::min(start.x, end.x) > near.high.x ||
            !isPoint(i) || !isPoint(i + step))
            continue;
        const glm::dvec2 offset = toPen * (probe.point - start);
        const glm::dvec2 along = toPen * (end - start);
        const double length = glm::dot(along, along);
        const double share = length > 0 ? glm::dot(offset, along) / length : 0;
        const double away = glm::length(offset - along * std::clamp(share, 0.0, 1.0));
        const bool isBox = mode == Mode::Square || mode == Mode::Picture;
        double distance =
            (isBox ? std::max(std::abs(offset.x), std::abs(offset.y) / aspect) : away) -
            sizeAt(i) / 2;
        // A line's ends are cut square.
        if ((share < 0 && (mode == Mode::Segments || !isPoint(i - 1))) ||
            (share > 1 && (mode == Mode::Segments || !isPoint(i + 2))))
            distance = away;
        if (!(distance < 0 || away < hitWidth / 2) ||
            (found && std::max(distance, 0.0) > found->distance))
            continue;
        found = {static_cast<uint32_t>(mode == Mode::Segments ? i / 2 : i),
                 std::max(distance, 0.0)};
    }
    return found;
}

bool Series::touchesBlock(uint32_t index, const Marquee& marquee) const {
    const glm::dmat2 fromPen = isOnScreen ? marquee.corner().pixel : glm::dmat2(1.0);
    const glm::dmat2 toPen = glm::inverse(fromPen);
    const Box near =
        marquee.bounds().grown((glm::abs(fromPen[0]) + glm::abs(fromPen[1])) * reachOf(index));
    const size_t first = size_t{index} * kBlockPoints;
    const size_t step = isLine() ? 1 : 0;
    for (size_t i = first; i < first + kBlockPoints; i += mode == Mode::Segments ? 2 : 1) {
        if (!isPoint(i) || !isPoint(i + step)) continue;
        const glm::dvec2 start = positions[i];
        const glm::dvec2 end = positions[i + step];
        if ((Box::between(start, end) & near).containsNothing()) continue;
        const double half = sizeAt(i) / 2;
        if (half == 0) continue;
        std::array<glm::dvec2, 16> outline{};
        size_t count = 4;
        if (isLine()) {
            const glm::dvec2 along = toPen * (end - start);
            const double length = glm::length(along);
            if (length == 0) continue;
            const glm::dvec2 side = fromPen * glm::dvec2(-along.y, along.x) * (half / length);
            outline = {start + side, end + side, end - side, start - side};
        } else {
            const glm::dvec2 corner(half, half * aspect);
            std::ranges::copy(Box{-corner, corner}.corners(), outline.begin());
            if (mode == Mode::Circle) count = outline.size();
            for (size_t k = 0; k < count; ++k) {
                const double angle = static_cast<double>(k) * std::numbers::pi / 8;
                outline[k] = start + fromPen * (count > 4 ? half * unitVector(angle) : outline[k]);
            }
        }
        if (marquee.touchesOutline(std::span(outline).first(count))) return true;
    }
    return false;
}

}  // namespace quadrille
