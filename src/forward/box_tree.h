// Boxes in the order added, under boxes that each cover eight. Neighbours in a draw order tend to
// be neighbours on the screen, so that is enough to search a grid in a few steps, with no sorting.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/affine.h"

namespace quadrille {

class BoxTree {
public:
    void clear() {
        for (std::vector<Box>& level : levels_) level.clear();
    }
    size_t size() const { return levels_[0].size(); }

    void add(const Box& box) {
        size_t index = size();
        for (std::vector<Box>& level : levels_) {
            if (index == level.size()) level.emplace_back();
            level[index] |= box;
            index /= kFan;
        }
    }

    // Each box that is looked at takes one from `budget`. With none left, the answer is yes.
    bool mayOverlap(const Box& box, int& budget) const {
        return search(box, kLevels - 1, 0, levels_.back().size(), budget);
    }

private:
    static constexpr size_t kFan = 8;
    static constexpr size_t kLevels = 4;

    // NOLINTNEXTLINE(misc-no-recursion): it goes kLevels deep.
    bool search(const Box& box, size_t level, size_t first, size_t end, int& budget) const {
        for (size_t i = first; i < std::min(end, levels_[level].size()); ++i) {
            if (--budget < 0) return true;
            if (!levels_[level][i].overlaps(box)) continue;
            if (level == 0 || search(box, level - 1, i * kFan, (i + 1) * kFan, budget)) return true;
        }
        return false;
    }

    std::array<std::vector<Box>, kLevels> levels_;
};

}  // namespace quadrille
