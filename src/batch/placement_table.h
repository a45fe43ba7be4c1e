// The placements of one page's cells, in one texture so that a draw binds only one. The origins,
// two to a texel, take the first third of its rows, and the axes the rest.
#pragma once

#include "gfx/data_texture.h"

namespace quadrille {

class PlacementTable {
public:
    explicit PlacementTable(gfx::Device& device) : texture_(device) {}

    // True if it has grown, and every placement must be written again.
    bool reserve(uint32_t cells) {
        if (cells <= capacity_) return false;
        constexpr uint32_t kCellsPerRow = 2 * gfx::DataTexture::kWidth;
        const uint32_t originRows = (cells + kCellsPerRow - 1) / kCellsPerRow;
        capacity_ = originRows * kCellsPerRow;
        texture_.resize(3 * originRows);
        return true;
    }

    // For cells [first, end).
    float* editOrigins(uint32_t first, uint32_t end) { return texture_.edit(2 * first, 2 * end); }
    float* editAxes(uint32_t first, uint32_t end) {
        return texture_.edit(2 * capacity_ + 4 * first, 2 * capacity_ + 4 * end);
    }

    const float* origins() const { return texture_.floats(); }
    const float* axes() const { return texture_.floats() + size_t{2} * capacity_; }
    gfx::DataTexture& texture() { return texture_; }

private:
    gfx::DataTexture texture_;
    uint32_t capacity_ = 0;
};

}  // namespace quadrille
