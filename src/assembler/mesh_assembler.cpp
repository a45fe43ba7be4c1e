#include "assembler/mesh_assembler.h"

namespace quadrille {
namespace {

// The rectangle that becomes the unit square. It must have some size, to be divided by.
Rect frameOf(const RenderData& data) {
    if (data.bounds.containsNothing()) return {{0, 0}, {1, 1}};
    const glm::dvec2 size = data.bounds.size();
    return {data.bounds.low, {size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1}};
}

uint32_t multiplyColors(uint32_t a, uint32_t b) {
    return packColor(unpackBytes(a) * unpackBytes(b));
}

}  // namespace

void MeshAssembler::updateRenderData(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        NodeBlock& b = nodes_.block(slot);
        const bool stretched = b.kind[slot] == NodeKind::Fill && !fillsView(b, slot);
        const Rect rect = stretched ? Rect{{0, 0}, b.size[slot]} : frameOf(nodes_.renderData(slot));
        RenderData& data = nodes_.editRenderData(slot);
        setEdges(b, slot, rect.position,
                 rect.position + (data.isBlank ? glm::dvec2(0) : rect.size));
        if (b.kind[slot] != NodeKind::Label) data.renewPoints();
    }
}

MeshCutter::Result MeshAssembler::assemble(Slot slot) {
    const NodeBlock& b = nodes_.block(slot);
    const SpriteFrame& frame = frames_[b.frame[slot]];
    RenderData& data = nodes_.editRenderData(slot);
    const bool isSprite = b.kind[slot] == NodeKind::Plain;
    Assembler* assembler = !data.assembler && isSprite ? &polygons_ : data.assembler.get();
    if (assembler && !std::exchange(data.sourceIsFresh, false)) {
        const AssembledNode node{nodes_, slot, frame.layout};
        assembler->updateRenderData(node, data.source);
        if (data.eachFrame) assembler->fillBuffers(node, data.source);
    }
    return cutter_.cut(data, frame, frames_.images().find(frame.image)->wrap);
}

// Points go into the unit square, so that a cell's placement is also its bounds, as a quad's is.
void MeshAssembler::fillBuffers(const CellRun& run, std::span<MeshPoint> out) const {
    const RenderData& data = nodes_.renderData(run.slots.front());
    const Rect rect = frameOf(data);
    auto to = out.begin();
    for (MeshPoint point : data.meshes.items()[run.mesh].points) {
        point.point = (glm::dvec2(point.point) - rect.position) / rect.size;
        point.thickness /= rect.size;
        point.paintSlope *= rect.size;
        for (glm::vec2* heading : {&point.arriving, &point.leaving}) {
            if (!data.isShape) break;
            *heading =
                glm::normalize(glm::dvec2(*heading) / rect.size) * double{glm::length(*heading)};
        }
        *to++ = point;
    }
}

void MeshAssembler::fillBuffers(const CellRun& run, std::span<VertexStyle> out) const {
    using namespace simd;
    const Slot slot = run.slots.front();
    const uint32_t color = nodes_.block(slot).color[slot];
    const U32x4 unit = styleBits(run.units[0], 0);
    VertexStyle* to = out.data();
    for (VertexStyle style : nodes_.renderData(slot).meshes.items()[run.mesh].styles) {
        if (color != UINT32_MAX) style.color = multiplyColors(style.color, color);
        style.color = colorFor(run.units[0], style.color);
        store(to++, load<U32x4>(&style) | unit);
    }
}

}  // namespace quadrille
