// The static indices that every page of plain quads shares.
#pragma once

#include <array>

#include "gfx/buffer.h"

namespace quadrille {

// WebGL 2 always reads index 0xFFFF as "restart", so a page stops one quad short of 2^16 vertices.
inline constexpr uint32_t kQuadsPerPage = 0xFFFF / 4;

inline constexpr std::array<uint16_t, 6> kQuadIndices{0, 1, 2, 2, 1, 3};

// Writes the indices of `count` quads, of which the first has the vertices of cell `cell`.
inline void writeQuadIndices(uint16_t* out, uint32_t cell, uint32_t count) {
    for (uint32_t vertex = cell * 4; vertex < (cell + count) * 4; vertex += 4) {
        for (const uint16_t index : kQuadIndices) *out++ = static_cast<uint16_t>(vertex + index);
    }
}

class QuadBuffer {
public:
    explicit QuadBuffer(gfx::Device& device) : indices_(device) {
        indices_.grow(kQuadsPerPage * sizeof kQuadIndices);
        const std::span all = indices_.edit<uint16_t>(0, kQuadsPerPage * kQuadIndices.size());
        writeQuadIndices(all.data(), 0, kQuadsPerPage);
    }

    gfx::IndexBuffer& indices() { return indices_; }

private:
    gfx::IndexBuffer indices_;
};

}  // namespace quadrille
