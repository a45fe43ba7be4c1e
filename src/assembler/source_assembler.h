// Fills the cells of a node's QuadSource. A run's `mesh` is the first of its quads.
#pragma once

#include "assembler/cell_assembler.h"

namespace quadrille {

class SourceAssembler final : public CellAssembler {
public:
    using CellAssembler::CellAssembler;

    // A source keeps its own quads up to date.
    void updateRenderData(std::span<const Slot>) override {}

    void fillBuffers(const CellRun&, std::span<MeshPoint> out) const override {
        for (uint32_t i = 0; i < out.size(); ++i) out[i] = {unitCorner(i)};
    }

    void fillBuffers(const CellRun& run, std::span<VertexStyle> out) const override {
        using namespace simd;
        const SourceNode node{nodes_, frames_, run.slots[0]};
        const QuadSource& source = *nodes_.renderData(node.slot).quads;
        const uint32_t color = nodes_.block(node.slot).color[node.slot];
        for (uint32_t quad = 0; quad < run.slots.size(); ++quad) {
            const U32x4 bits = styleBits(run.units[quad], color);
            const QuadCorners& corners = source.cornersOf(node, run.mesh + quad);
            for (size_t i = 0; i < 4; ++i) {
                store(&out[size_t{4} * quad + i], load<U32x4>(&corners[i]) | bits);
            }
        }
    }
};

// For a new node of a kind that has one.
inline void setQuadSource(NodeStore& nodes, Slot slot, std::shared_ptr<QuadSource> source) {
    nodes.setEachFrame(slot, true);
    nodes.editRenderData(slot).quads = std::move(source);
    nodes.markDirty(slot, dirty::kContent);
}

}  // namespace quadrille
