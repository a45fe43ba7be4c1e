#include "assembler/mesh_assembler.h"

namespace quadrille {
namespace {

// The rectangle that becomes the unit square. It must have some size, to be divided by.
Rect frameOf(const RenderData& data) {
    if (data.bounds.containsNothing()) return {{0, 0}, {1, 1}};
    return {data.bounds.low, glm::max(data.bounds.size(), 1e-9)};
}

uint32_t multiplyColors(uint32_t a, uint32_t b) {
    return packColor(unpackBytes(a) * unpackBytes(b));
}

}  // namespace

void MeshAssembler::updateRenderData(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        NodeBlock& b = nodes_.block(slot);
        if (b.kind[slot] == NodeKind::Plain) buildPolygon(slot);
        const bool stretched = b.kind[slot] == NodeKind::Fill && !fillsView(b, slot);
        const Rect rect = stretched ? Rect{{0, 0}, b.size[slot]} : frameOf(nodes_.renderData(slot));
        setEdges(b, slot, rect.position, rect.position + rect.size);
    }
}

void MeshAssembler::buildPolygon(Slot slot) {
    const NodeBlock& b = nodes_.block(slot);
    const SpriteFrame& frame = frames_[b.frame[slot]];
    const Rect rect = spriteRect(b, slot, frame.layout);
    const glm::dvec2 perTexel = rect.size / frame.layout.sourceSize;

    RenderData& data = nodes_.editRenderData(slot);
    data.clear();
    Mesh& mesh = data.addMesh(frame.image);
    mesh.indices = frame.layout.polygon.indices;
    for (const glm::vec2 texel : frame.layout.polygon.texels) {
        mesh.points.push_back({rect.position + frame.layout.toSource(texel) * perTexel});
        mesh.styles.push_back(frame.styleAt(texel));
        mesh.styles.back().color = UINT32_MAX;
        data.bounds.add(mesh.points.back().point);
    }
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
        store(to++, load<U32x4>(&style) | unit);
    }
}

}  // namespace quadrille
