// What all of a renderer's pages share: the static indices and points of plain quads, and the
// memory that vertices pass through.
#pragma once

#include <vector>

#include "forward/model.h"
#include "material/sprite_vertex.h"

namespace quadrille {

// WebGL 2 always reads index 0xFFFF as "restart", so a page stops one quad short of 2^16 vertices.
inline constexpr uint32_t kQuadsPerPage = 0xFFFF / 4;

struct QuadBuffer {
    explicit QuadBuffer(gfx::Device& device) : points(device, kPointFormat), indexBuffer(device) {
        indices.reserve(size_t{kQuadsPerPage} * kIndicesPerQuad);
        appendQuadIndices(indices, 0, kQuadsPerPage);
    }

    // Writes whatever the GPU does not have.
    void upload() {
        constexpr size_t kVertices = size_t{4} * kQuadsPerPage;
        if (!points.reserve(kVertices)) return;
        const std::span corners = uploader.write<glm::vec2>(points, 0, kVertices);
        for (uint32_t i = 0; i < kVertices; ++i) corners[i] = unitCorner(i);
        uploader.flush();
        indexBuffer.replace(indices);
    }

    gfx::VertexBuffer points;
    std::vector<uint16_t> indices;
    gfx::IndexBuffer indexBuffer;
    gfx::VertexUploader uploader;
    uint32_t lastRevision = 0;  // of any page
};

}  // namespace quadrille
