// The positions of a Polyline or of Points, and the extent of each block of them. They are kept as
// precisely as they were given: a million floats are half the memory to copy, and to read twice.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/affine.h"

namespace quadrille {

class SeriesPositions {
public:
    enum class Precision : uint8_t { Single, Double };
    static constexpr uint32_t kBlockPoints = 4096;

    // Of a block's points and the first of the next, which a strip runs on to.
    struct Extent {
        Box box;
        bool hasGaps = false;
    };

    // The points are then to be written to data(), and measured. NaN is a gap.
    void resize(size_t count, Precision precision);
    void* data() { return words_.data(); }
    const void* data() const { return words_.data(); }
    // After a change to points [first, end).
    void measure(size_t first, size_t end);
    // Copies and measures all of `from`, which has the same precision.
    void overwrite(size_t first, const SeriesPositions& from);

    size_t size() const { return words_.size() / wordsToAPoint(); }
    size_t blockCount() const { return extents_.size(); }
    Precision precision() const { return precision_; }
    const Extent& extentOf(size_t block) const { return extents_[block]; }
    glm::dvec2 operator[](size_t index) const {
        return precision_ == Precision::Single ? glm::dvec2(as<glm::vec2>()[index])
                                               : as<glm::dvec2>()[index];
    }
    // Among all of their x's and y's, the index of the first that is past kMaxCoordinate.
    std::optional<size_t> findOutOfRange() const;
    // Gives each texel a point from `first` on, as floats from `corner`, and `z`.
    void writeHeads(std::span<glm::uvec4> heads, size_t first, glm::dvec2 corner, uint32_t z) const;

    static size_t blocksFor(size_t points) { return (points + kBlockPoints - 1) / kBlockPoints; }

private:
    size_t wordsToAPoint() const { return precision_ == Precision::Single ? 1 : 2; }
    template <class Point>
    std::span<const Point> as() const {
        return {reinterpret_cast<const Point*>(words_.data()), size()};
    }

    std::vector<uint64_t> words_;
    std::vector<Extent> extents_;
    Precision precision_ = Precision::Double;
};

}  // namespace quadrille
