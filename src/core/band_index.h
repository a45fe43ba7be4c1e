// Finds which of a list of boxes may hold a point, from the last to the first. It has a set of them
// for each of 64 columns and 64 rows, which repeat across the plane. Unlike a tree it keeps the
// list's order, and neither a vast box nor a distant one spoils it.
#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "core/simd.h"

namespace quadrille {

class BandIndex {
public:
    static constexpr uint32_t kNone = UINT32_MAX;
    // Making one costs about as much as scanning its list this many times.
    static constexpr uint32_t kScansToMake = 8;

    bool isMade() const { return words_ > 0; }
    void forget() { words_ = 0; }
    // Each box is (low x, low y, -high x, -high y).
    void make(std::span<const simd::F32x4> boxes);

    // The last candidate in [first, end) for which `accepts(index)`, or kNone.
    template <class Accepts>
    uint32_t findLast(glm::vec2 point, uint32_t first, uint32_t end, Accepts accepts) {
        const uint64_t* column = setOf(0, bandOf(point.x));
        const uint64_t* row = setOf(1, bandOf(point.y));
        uint64_t below = (uint64_t{1} << end % 64) - 1;
        for (uint32_t word = end / 64 + 1; word-- > first / 64; below = UINT64_MAX) {
            for (uint64_t set = column[word] & row[word] & below; set != 0;) {
                const int bit = 63 - std::countl_zero(set);
                set ^= uint64_t{1} << bit;
                const uint32_t index = 64 * word + bit;
                if (index >= first && accepts(index)) return index;
            }
        }
        return kNone;
    }

private:
    static constexpr uint32_t kBands = 64;

    int32_t bandOf(float coordinate) const;
    uint64_t* setOf(uint32_t axis, int32_t band) {
        return &sets_[size_t{words_} * (axis * kBands + static_cast<uint32_t>(band) % kBands)];
    }

    uint32_t words_ = 0;  // in a set
    float bandsToUnit_ = 1;
    std::vector<uint64_t> sets_;
};

}  // namespace quadrille
