#include "kinds/shape/series_cropper.h"

namespace quadrille {
namespace {

using Segment = std::array<glm::dvec2, 2>;

// What lies in the window of the segment that starts at a point. An end that is inside stays exact.
std::optional<Segment> cropSegment(const Series& series, size_t index, const Box& window) {
    if (!series.isPoint(index) || !series.isPoint(index + 1)) return std::nullopt;
    Segment ends{series.positions[index], series.positions[index + 1]};
    for (const int axis : {0, 1}) {
        const auto [least, most] = std::minmax({ends[0][axis], ends[1][axis]});
        if (most < window.low[axis] || least > window.high[axis]) return std::nullopt;
        for (const size_t end : {0, 1}) {
            glm::dvec2& moved = ends[end];
            const glm::dvec2 other = ends[1 - end];
            const double limit = std::clamp(moved[axis], window.low[axis], window.high[axis]);
            if (limit == moved[axis]) continue;
            moved = other + (moved - other) * ((limit - other[axis]) / (moved[axis] - other[axis]));
            moved[axis] = limit;
        }
    }
    return ends;
}

}  // namespace

SeriesPart SeriesCropper::crop(const Series& series, uint32_t block, const Box& window) {
    places_.clear();
    kept_.colors.clear();
    kept_.sizes.clear();
    const SeriesPart whole = series.partOf(block);
    const glm::uvec2 range = series.mode == Series::Mode::Strip ? cropStrip(series, whole, window)
                                                                : cropEach(series, whole, window);
    SeriesPositions& positions = kept_.positions;
    positions.resize(places_.size(), SeriesPositions::Precision::Double);
    std::ranges::copy(places_, static_cast<glm::dvec2*>(positions.data()));
    positions.measure(0, positions.size());

    SeriesPart part{&kept_, range[0], range[1] - range[0], whole.reach};
    for (size_t i = 0; i < positions.blockCount() && part.count > 0; ++i) {
        part.extent.box |= positions.extentOf(i).box;
        part.extent.hasGaps |= positions.extentOf(i).hasGaps;
    }
    return part;
}

// The segments before and after the block's own are kept too, for the joins with them.
glm::uvec2 SeriesCropper::cropStrip(const Series& series, const SeriesPart& whole,
                                    const Box& window) {
    glm::uvec2 range(0);
    bool goesOn = false;
    const size_t end = whole.first + whole.count;
    for (size_t i = std::max<size_t>(whole.first, 1) - 1; i <= end; ++i) {
        const std::optional<Segment> segment = cropSegment(series, i, window);
        if (segment && !goesOn) {
            if (!places_.empty()) add(series, i, glm::dvec2(kUnset));
            add(series, i, segment->front());
        }
        goesOn = segment && segment->back() == series.positions[i + 1];
        if (!segment) continue;
        if (i >= whole.first && i < end) {
            if (range[1] == 0) range[0] = places_.size() - 1;
            range[1] = places_.size();
        }
        add(series, i + 1, segment->back());
    }
    return range;
}

glm::uvec2 SeriesCropper::cropEach(const Series& series, const SeriesPart& whole,
                                   const Box& window) {
    for (size_t i = whole.first; i < whole.first + whole.count; i += series.isLine() ? 2 : 1) {
        const glm::dvec2 point = series.positions[i];
        if (!series.isLine()) {
            if (series.isPoint(i) && window.contains({point, point})) add(series, i, point);
        } else if (const std::optional<Segment> segment = cropSegment(series, i, window)) {
            add(series, i, segment->front());
            add(series, i + 1, segment->back());
        }
    }
    return {0, places_.size()};
}

void SeriesCropper::add(const Series& series, size_t index, glm::dvec2 place) {
    places_.push_back(place);
    if (!series.colors.empty()) kept_.colors.push_back(series.colors[index]);
    if (!series.sizes.empty()) kept_.sizes.push_back(series.sizes[index]);
}

}  // namespace quadrille
