#include "batch/mesh_buffer.h"

#include <algorithm>
#include <bit>

namespace quadrille {

MeshBuffer::MeshBuffer(gfx::Device& device, QuadBuffer& quads)
    : quads_(quads),
      positions_(device, kPositionFormat),
      styles_(device, kStyleFormat),
      indices_(device),
      vertices_(device, {&positions_, &styles_}, quads.indices()) {}

void MeshBuffer::reset() {
    usedCells_ = 0;
    indexCount_ = 0;
    onlyQuads_ = true;
}

void MeshBuffer::requestQuads(uint32_t count) {
    if (onlyQuads_) {
        indexCount_ += count * kQuadIndices.size();
    } else {
        writeQuadIndices(appendIndices(count * kQuadIndices.size()), usedCells_, count);
    }
    usedCells_ += count;
}

void MeshBuffer::request(uint32_t cells, std::span<const uint16_t> indices) {
    if (onlyQuads_) {
        onlyQuads_ = false;
        writeQuadIndices(appendIndices(std::exchange(indexCount_, 0)), 0, usedCells_);
    }
    uint16_t* out = appendIndices(indices.size());
    for (const uint16_t index : indices) *out++ = static_cast<uint16_t>(usedCells_ * 4 + index);
    usedCells_ += cells;
}

uint16_t* MeshBuffer::appendIndices(size_t count) {
    const uint32_t first = indexCount_;
    indexCount_ += count;
    indices_.grow(std::bit_ceil(indexCount_) * sizeof(uint16_t));
    return indices_.edit<uint16_t>(first, count).data();
}

void MeshBuffer::commit() {
    // A small scene has small buffers; they double until the page is whole.
    const size_t vertices = size_t{4} * std::clamp(std::bit_ceil(usedCells_), 64U, kQuadsPerPage);
    positions_.grow(vertices * sizeof(VertexPosition));
    styles_.grow(vertices * sizeof(VertexStyle));

    vertices_.setIndices(onlyQuads_ ? quads_.indices() : indices_);
}

}  // namespace quadrille
