// One page of vertices, handed out in cells of four. It draws with the shared quad indices until
// something other than a quad asks for room, and then keeps indices of its own.
#pragma once

#include <span>

#include "batch/quad_buffer.h"
#include "gfx/vertex_array.h"
#include "material/sprite_vertex.h"

namespace quadrille {

class MeshBuffer {
public:
    MeshBuffer(gfx::Device& device, QuadBuffer& quads);

    // Packing: reset, request in draw order, commit. The vertices are left as they were.
    void reset();
    void requestQuads(uint32_t count);
    // `indices` count from the first vertex of the request.
    void request(uint32_t cells, std::span<const uint16_t> indices);
    void commit();

    uint32_t usedCells() const { return usedCells_; }
    uint32_t freeCells() const { return kQuadsPerPage - usedCells_; }
    uint32_t indexCount() const { return indexCount_; }
    gfx::VertexArray& vertices() { return vertices_; }

    gfx::VertexBuffer& positions() { return positions_; }
    gfx::VertexBuffer& styles() { return styles_; }

private:
    uint16_t* appendIndices(size_t count);

    QuadBuffer& quads_;
    gfx::VertexBuffer positions_;
    gfx::VertexBuffer styles_;
    gfx::IndexBuffer indices_;
    gfx::VertexArray vertices_;
    uint32_t usedCells_ = 0;
    uint32_t indexCount_ = 0;
    bool onlyQuads_ = true;
};

}  // namespace quadrille
