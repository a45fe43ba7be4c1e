// Finds which of a page's cells may hold a point, from the last drawn to the first. It scans them,
// and makes an index only once scans of an unchanged page have cost about as much as that does.
//
// The index has a set of cells for each of 64 columns and 64 rows, which repeat across the plane.
// Unlike a tree it keeps draw order, and neither a vast cell nor a distant one spoils it.
#pragma once

#include "forward/model.h"
#include "scene/node_store.h"

namespace quadrille {

struct PageCells {
    const NodeStore& nodes;
    const CellSource& source;
    std::span<const Slot> occupants;

    bool isQuad(uint32_t cell) const { return source.isQuad.empty() || source.isQuad[cell]; }
    // From the unit square to the cells' space.
    Affine placementOf(uint32_t cell) const;
};

class CellFinder {
public:
    // The last cell in [first, end) whose box holds the point, or kNoCell.
    uint32_t findLast(const PageCells& cells, glm::vec2 point, uint32_t first, uint32_t end);

private:
    static constexpr uint32_t kBands = 64;

    void index(const PageCells& cells);
    int32_t bandOf(float coordinate) const;
    uint64_t* setOf(uint32_t axis, int32_t band) {
        return &sets_[size_t{words_} * (axis * kBands + static_cast<uint32_t>(band) % kBands)];
    }

    uint32_t revision_ = 0;
    uint32_t scanned_ = 0;
    uint32_t words_ = 0;  // in a set; zero while there is no index
    float bandsToUnit_ = 1;
    std::vector<uint64_t> sets_;
};

}  // namespace quadrille
