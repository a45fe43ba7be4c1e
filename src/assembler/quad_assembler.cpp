#include "assembler/quad_assembler.h"

namespace quadrille {

void QuadAssembler::updateRenderData(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        NodeBlock& b = nodes_.block(slot);
        const FrameLayout& frame = frames_[b.frame[slot]].layout;
        const Rect rect = spriteRect(b, slot, frame);
        const glm::dvec2 perTexel = rect.size / frame.sourceSize;
        const glm::vec2 low = rect.position + frame.trimOffset * perTexel;
        const glm::vec2 high = rect.position + (frame.trimOffset + frame.size) * perTexel;
        setEdges(b, slot, simd::F32x4{low.x, low.y, high.x, high.y});
    }
}

void QuadAssembler::fillBuffers(std::span<const Slot>, std::span<VertexPoint> out) const {
    writeUnitSquares(out);
}

void QuadAssembler::fillBuffers(std::span<const Slot> slots, const uint8_t* units,
                                std::span<VertexStyle> out) const {
    const NodeStore::Blocks blocks = nodes_.blocks();
    for (size_t i = 0; i < slots.size(); ++i) {
        const Slot slot = slots[i];
        if (slot == kHole) {
            std::fill_n(&out[i * 4], 4, VertexStyle{});
        } else {
            const NodeBlock& b = blocks[slot];
            writeStyles(frames_[b.frame[slot]].corners, b.color[slot], units[i], &out[i * 4]);
        }
    }
}

}  // namespace quadrille
