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
        b.shape[slot].edges = simd::F32x4{low.x, low.y, high.x, high.y};
    }
}

void QuadAssembler::fillBuffers(const FillRequest& request) const {
    if (!request.positions.empty()) fillPositions(request.nodes, request.positions.data());
    if (request.styles.empty()) return;
    for (size_t i = 0; i < request.nodes.size(); ++i) {
        const Slot slot = request.nodes[i];
        const SpriteFrame& frame = frames_[nodes_.block(slot).frame[slot]];
        writeStyles(slot, request.units[i], frame.corners, &request.styles[i * 4]);
    }
}

// The lanes hold two corners of one sprite, not one corner of four sprites. That needs no gather,
// so it runs as fast after a sort has shuffled the slots.
void QuadAssembler::fillPositions(std::span<const Slot> slots, VertexPosition* out) const {
    using namespace simd;
    for (const Slot slot : slots) {
        const NodeBlock& b = nodes_.block(slot);
        const auto [basis, origin] = place(b, slot, nodes_.branch(b.parent[slot]));
        const F32x4 edges = b.shape[slot].edges;
        const F32x4 across = origin + pick<0, 1, 0, 1>(basis) * pick<0, 0, 2, 2>(edges);
        const F32x4 down = pick<2, 3, 2, 3>(basis);
        store(out, across + down * pick<1, 1, 1, 1>(edges));
        store(out + 2, across + down * pick<3, 3, 3, 3>(edges));
        out += 4;
    }
}

}  // namespace quadrille
