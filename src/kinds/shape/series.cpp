#include "kinds/shape/series.h"

#include "scene/marquee.h"

namespace quadrille {

void Series::measureSizes(uint32_t index) {
    if (sizes.empty()) return;
    // A strip runs on to the first point of the next block.
    const std::span rest = std::span(sizes).subspan(size_t{index} * kBlockPoints);
    blocks[index].largest =
        std::ranges::max(rest.first(std::min<size_t>(kBlockPoints + 1, rest.size())));
}

SeriesPart Series::partOf(uint32_t block) const {
    const size_t first = size_t{block} * kBlockPoints;
    return {this, first, std::min<size_t>(kBlockPoints, positions.size() - first), reachOf(block),
            positions.extentOf(block)};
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
