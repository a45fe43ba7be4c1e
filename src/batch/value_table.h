// What effects know of one page's cells, in one texture. It is made of planes, each a whole number
// of rows, so that a value that changes on every frame travels without the others. Four planes have
// a texel for each cell, which holds facts about its frame. Each of the rest has one float of the
// node's attributes.
#pragma once

#include <algorithm>

#include "gfx/data_texture.h"

namespace quadrille {

class ValueTable {
public:
    static constexpr uint32_t kFactPlanes = 4;

    explicit ValueTable(gfx::Device& device) : texture_(device) {}

    // True if it has grown, and everything must be written again.
    bool reserve(uint32_t cells, uint32_t values) {
        if (cells <= capacity() && values <= values_) return false;
        planeRows_ = std::max(planeRows_, (cells + kCellsPerRow - 1) / kCellsPerRow);
        values_ = std::max(values_, values);
        texture_.resize((4 * kFactPlanes + values_) * planeRows_);
        return true;
    }

    // For cells [first, end).
    float* editFacts(uint32_t plane, uint32_t first, uint32_t end) {
        return texture_.edit(4 * (plane * capacity() + first), 4 * (plane * capacity() + end));
    }
    float* editValues(uint32_t plane, uint32_t first, uint32_t end) {
        const uint32_t start = (4 * kFactPlanes + plane) * capacity();
        return texture_.edit(start + first, start + end);
    }

    // Of a plane with one float for each cell.
    uint32_t planeRows() const { return planeRows_; }
    gfx::DataTexture& texture() { return texture_; }

private:
    static constexpr uint32_t kCellsPerRow = gfx::DataTexture::kFloatsPerRow;

    uint32_t capacity() const { return planeRows_ * kCellsPerRow; }

    gfx::DataTexture texture_;
    uint32_t planeRows_ = 0;
    uint32_t values_ = 0;
};

}  // namespace quadrille
