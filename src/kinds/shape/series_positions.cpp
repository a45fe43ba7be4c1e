#include "kinds/shape/series_positions.h"

#include <algorithm>

#include "core/simd.h"

namespace quadrille {
namespace {

using namespace simd;

// A vector holds two points of floats, or one of doubles.
template <class Vector, class Point>
SeriesPositions::Extent extentAround(std::span<const Point> points) {
    constexpr size_t kPoints = sizeof(Vector) / sizeof(Point);
    struct Lanes {
        Vector low = Vector{} + std::numeric_limits<typename Point::value_type>::infinity();
        Vector high = -low;
        Vector sum{};

        // NaN is never the lesser or the greater.
        void add(Vector values) {
            low = values < low ? values : low;
            high = high < values ? values : high;
            sum += values;
        }
    };
    // Two sets, so that neither waits for its last result.
    std::array<Lanes, 2> sets;
    size_t i = 0;
    for (; i + 2 * kPoints <= points.size(); i += 2 * kPoints) {
        sets[0].add(load<Vector>(&points[i]));
        sets[1].add(load<Vector>(&points[i + kPoints]));
    }
    for (std::array<Point, kPoints> copies; i < points.size(); ++i) {
        copies.fill(points[i]);
        sets[0].add(load<Vector>(copies.data()));
    }

    SeriesPositions::Extent extent;
    for (const Lanes& set : sets) {
        for (size_t lane = 0; lane < 2 * kPoints; ++lane) {
            const auto axis = static_cast<int>(lane % 2);
            extent.box.low[axis] = std::min<double>(extent.box.low[axis], set.low[lane]);
            extent.box.high[axis] = std::max<double>(extent.box.high[axis], set.high[lane]);
            extent.hasGaps |= std::isnan(set.sum[lane]);
        }
    }
    if (!extent.hasGaps) return extent;
    // The other half of a gap may be a number, which must not count.
    extent.box = {};
    for (const glm::dvec2 point : points) {
        if (!std::isnan(point.x) && !std::isnan(point.y)) extent.box.add(point);
    }
    return extent;
}

}  // namespace

void SeriesPositions::resize(size_t count, Precision precision) {
    precision_ = precision;
    words_.resize(count * wordsToAPoint());
    extents_.resize(blocksFor(count));
}

void SeriesPositions::measure(size_t first, size_t end) {
    for (size_t block = (std::max<size_t>(first, 1) - 1) / kBlockPoints; block < blocksFor(end);
         ++block) {
        const size_t start = block * kBlockPoints;
        const size_t count = std::min<size_t>(kBlockPoints + 1, size() - start);
        extents_[block] = precision_ == Precision::Single
                              ? extentAround<F32x4>(as<glm::vec2>().subspan(start, count))
                              : extentAround<F64x2>(as<glm::dvec2>().subspan(start, count));
    }
}

void SeriesPositions::overwrite(size_t first, const SeriesPositions& from) {
    std::ranges::copy(from.words_, std::span(words_).subspan(first * wordsToAPoint()).begin());
    measure(first, first + from.size());
}

std::optional<size_t> SeriesPositions::findOutOfRange() const {
    const auto reachesOut = [](const Extent& extent) {
        const glm::dvec2 furthest = glm::max(-extent.box.low, extent.box.high);
        return std::max(furthest.x, furthest.y) > kMaxCoordinate;
    };
    if (std::ranges::none_of(extents_, reachesOut)) return std::nullopt;
    size_t index = 0;
    while (!(std::abs((*this)[index / 2][static_cast<int>(index % 2)]) > kMaxCoordinate)) ++index;
    return index;
}

void SeriesPositions::writeHeads(std::span<glm::uvec4> heads, size_t first, glm::dvec2 corner,
                                 uint32_t z) const {
    const auto rest = std::bit_cast<F32x4>(U32x4{z});
    size_t i = 0;
    if (precision_ == Precision::Single) {
        // The corner takes two floats, and the first lies so near the points that no bit is lost.
        const F32x4 coarse = narrow(load<F64x2>(&corner));
        const F32x4 fine = narrow(load<F64x2>(&corner) - widen(&coarse));
        for (const glm::vec2* points = &as<glm::vec2>()[first]; i + 2 <= heads.size(); i += 2) {
            const F32x4 pair = load<F32x4>(points + i) - coarse - fine;
            store(&heads[i], __builtin_shufflevector(pair, rest, 0, 1, 4, 5));
            store(&heads[i + 1], __builtin_shufflevector(pair, rest, 2, 3, 4, 5));
        }
    }
    for (; i < heads.size(); ++i) {
        const glm::dvec2 point = (*this)[first + i];
        const F32x4 place = narrow(load<F64x2>(&point) - load<F64x2>(&corner));
        store(&heads[i], __builtin_shufflevector(place, rest, 0, 1, 4, 5));
    }
}

}  // namespace quadrille
