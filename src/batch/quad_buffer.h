// What every page of plain quads shares: static indices, and the unit square as every quad's
// points.
#pragma once

#include <vector>

#include "gfx/buffer.h"
#include "material/sprite_vertex.h"

namespace quadrille {

// WebGL 2 always reads index 0xFFFF as "restart", so a page stops one quad short of 2^16 vertices.
inline constexpr uint32_t kQuadsPerPage = 0xFFFF / 4;
inline constexpr uint32_t kIndicesPerQuad = 6;

// Appends the indices of `count` quads, of which the first has the vertices of cell `cell`.
inline void appendQuadIndices(std::vector<uint16_t>& out, uint32_t cell, uint32_t count) {
    for (uint32_t vertex = cell * 4; vertex < (cell + count) * 4; vertex += 4) {
        for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) {
            out.push_back(static_cast<uint16_t>(vertex + corner));
        }
    }
}

struct QuadBuffer {
    explicit QuadBuffer(gfx::Device& device) : points(device, kPointFormat), indices(device) {
        indices.edit().reserve(size_t{kQuadsPerPage} * kIndicesPerQuad);
        appendQuadIndices(indices.edit(), 0, kQuadsPerPage);
    }

    // Writes the points if the GPU does not have them.
    void reserve(gfx::VertexUploader& uploader) {
        constexpr size_t kVertices = size_t{4} * kQuadsPerPage;
        if (points.reserve(kVertices))
            writeUnitSquares(uploader.write<VertexPoint>(points, 0, kVertices));
    }

    gfx::VertexBuffer points;
    gfx::IndexBuffer indices;
};

}  // namespace quadrille
