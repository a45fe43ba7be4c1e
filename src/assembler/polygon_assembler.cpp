#include "assembler/polygon_assembler.h"

namespace quadrille {

void PolygonAssembler::updateRenderData(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        const NodeBlock& b = nodes_.block(slot);
        const SpriteFrame& frame = frames_[b.frame[slot]];
        const FramePolygon& polygon = frame.layout.polygon;
        const Rect rect = spriteRect(b, slot, frame.layout);
        const glm::dvec2 perTexel = rect.size / frame.layout.sourceSize;

        RenderData& data = nodes_.editRenderData(slot);
        data.indices = polygon.indices;
        data.points.resize(polygon.texels.size());
        data.styles.resize(polygon.texels.size());
        for (size_t i = 0; i < polygon.texels.size(); ++i) {
            data.points[i] = rect.position + frame.layout.toSource(polygon.texels[i]) * perTexel;
            data.styles[i] = frame.styleAt(polygon.texels[i]);
        }
    }
}

void PolygonAssembler::fillBuffers(const FillRequest& request) const {
    const Slot slot = request.nodes.front();
    const RenderData& data = nodes_.renderData(slot);
    if (!request.styles.empty()) {
        writeStyles(slot, request.units.front(), data.styles, request.styles.data());
    }
    if (request.positions.empty()) return;

    const NodeBlock& b = nodes_.block(slot);
    const auto [basis, origin] = place(b, slot, nodes_.branch(b.parent[slot]));
    const glm::mat3x2 world(basis[0], basis[1], basis[2], basis[3], origin[0], origin[1]);
    for (size_t i = 0; i < data.points.size(); ++i) {
        request.positions[i] = world * glm::vec3(data.points[i], 1);
    }
}

}  // namespace quadrille
