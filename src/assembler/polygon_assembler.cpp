#include "assembler/polygon_assembler.h"

namespace quadrille {

void PolygonAssembler::updateRenderData(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        NodeBlock& b = nodes_.block(slot);
        setEdges(b, slot, kUnitEdges);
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

void PolygonAssembler::fillBuffers(std::span<const Slot> slots, std::span<VertexPoint> out) const {
    std::ranges::copy(nodes_.renderData(slots.front()).points, out.begin());
}

void PolygonAssembler::fillBuffers(std::span<const Slot> slots, const uint8_t* units,
                                   std::span<VertexStyle> out) const {
    const Slot slot = slots.front();
    writeStyles(nodes_.renderData(slot).styles, nodes_.block(slot).color[slot], units[0],
                out.data());
}

}  // namespace quadrille
