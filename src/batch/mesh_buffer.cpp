#include "batch/mesh_buffer.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace quadrille {

MeshBuffer::MeshBuffer(gfx::Device& device, QuadBuffer& quads)
    : origins(device, 2),
      axes(device, 4),
      points(device, kPointFormat),
      styles(device, kStyleFormat),
      indices_(device),
      quadVertices_(device, {&quads.points, &styles}, quads.indices),
      mixedVertices_(device, {&points, &styles}, indices_),
      source_{&quadVertices_, &origins, &axes} {}

void MeshBuffer::reset() {
    usedCells_ = 0;
    indexCount_ = 0;
    mixed_ = false;
}

void MeshBuffer::requestQuads(uint32_t count) {
    if (mixed_) appendQuadIndices(indices_.edit(), usedCells_, count);
    indexCount_ += count * kIndicesPerQuad;
    usedCells_ += count;
}

void MeshBuffer::request(uint32_t cells, std::span<const uint16_t> indices) {
    std::vector<uint16_t>& own = indices_.edit();
    if (!std::exchange(mixed_, true)) {
        own.clear();
        appendQuadIndices(own, 0, usedCells_);
    }
    for (const uint16_t index : indices)
        own.push_back(static_cast<uint16_t>(usedCells_ * 4 + index));
    indexCount_ += indices.size();
    usedCells_ += cells;
}

bool MeshBuffer::reserve() {
    // A small scene has small buffers; they double until the page is whole.
    const uint32_t cells = std::clamp(std::bit_ceil(usedCells_), 128U, kQuadsPerPage);
    origins.reserve(cells);
    axes.reserve(cells);
    const bool stylesBlank = styles.reserve(size_t{4} * cells);
    const bool pointsBlank = mixed_ && points.reserve(size_t{4} * cells);

    gfx::VertexArray* vertices = mixed_ ? &mixedVertices_ : &quadVertices_;
    const bool switched = std::exchange(source_.vertices, vertices) != vertices;
    return stylesBlank || pointsBlank || (switched && mixed_);
}

}  // namespace quadrille
