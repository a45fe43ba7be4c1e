#include "assembler/quad_assembler.h"

namespace quadrille {

void QuadAssembler::updateRenderData(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        NodeBlock& b = nodes_.block(slot);
        const FrameLayout& frame = frames_[b.frame[slot]].layout;
        const Rect rect = spriteRect(b, slot, frame);
        // An effect may draw where the picture is clear, so trimming must not show.
        if (const Material* material = materials_.find(b.material(slot))) {
            const glm::dvec2 padding =
                rect.size / frame.worldSize() * double{material->effect->padding};
            setEdges(b, slot, rect.position - padding, rect.position + rect.size + padding);
            continue;
        }
        const glm::dvec2 perTexel = rect.size / frame.sourceSize;
        const glm::vec2 low = rect.position + frame.trimOffset * perTexel;
        const glm::vec2 high = rect.position + (frame.trimOffset + frame.size) * perTexel;
        setEdges(b, slot, low, high);
    }
}

void QuadAssembler::fillBuffers(const CellRun&, std::span<MeshPoint> out) const {
    for (uint32_t i = 0; i < out.size(); ++i) out[i] = {unitCorner(i)};
}

void QuadAssembler::fillBuffers(const CellRun& run, std::span<VertexStyle> out) const {
    using namespace simd;
    const NodeStore::Blocks blocks = nodes_.blocks();
    const uint8_t* unit = run.units;
    VertexStyle* to = out.data();
    for (const Slot slot : run.slots) {
        if (slot == kHole) {
            std::fill_n(to, 4, VertexStyle{});
        } else {
            const NodeBlock& b = blocks[slot];
            const U32x4 bits = styleBits(*unit, b.color[slot]);
            const auto& corners = frames_[b.frame[slot]].corners;
            for (size_t i = 0; i < 4; ++i) store(to + i, load<U32x4>(&corners[i]) | bits);
        }
        to += 4;
        ++unit;
    }
}

}  // namespace quadrille
