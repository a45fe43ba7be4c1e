#include "assembler/update_step.h"

#include "gfx/device.h"

namespace quadrille {
namespace {

Box edgesOf(const Rect& rect, const FrameLayout& frame, const Material* material) {
    // An effect may draw where the picture is clear, so trimming must not show.
    if (material) {
        const glm::dvec2 padding =
            rect.size / frame.worldSize() * double{material->effect->padding};
        return {rect.position - padding, rect.position + rect.size + padding};
    }
    const glm::dvec2 perTexel = rect.size / frame.sourceSize;
    return {rect.position + frame.trimOffset * perTexel,
            rect.position + (frame.trimOffset + frame.size) * perTexel};
}

}  // namespace

UpdateStep::UpdateStep(const Stores& given, gfx::Device& device) : stores(given), device_(device) {
    newImages.reserve(kBlockSize);
}

void UpdateStep::dropFrame(NodeBlock& b, Slot slot) {
    b.frame[slot] = {};
    device_.report({Status::TextureDestroyed});
}

void UpdateStep::fitEdges(NodeBlock& b, Slot slot, const FrameLayout& frame) {
    const Box box =
        edgesOf(spriteRect(b, slot, frame), frame, stores.materials.find(b.material(slot)));
    // The frames of an animation are mostly of one size.
    const auto edges = std::bit_cast<simd::F32x4>(glm::vec4(box.low, box.high));
    if (b.traits[slot].geometry() == Geometry::Quad && simd::allLanes(edges == b.edges[slot]) &&
        !(b.dirty[slot] & dirty::kTransform)) {
        ++keptEdges;
        return;
    }
    setEdges(b, slot, box.low, box.high);
}

void UpdateStep::drawVertices(NodeBlock& b, Slot slot, const SpriteFrame& frame,
                              const VertexData& data) {
    using enum MeshCutter::Result;
    RenderData& cut = stores.nodes.editRenderData(slot);
    const gfx::Wrap wrap = stores.frames.images().find(frame.image)->wrap;
    const MeshCutter::Result result = cutter_.cut(data, frame, wrap, cut);
    if (result == IndexOutOfRange) device_.reportOnce({Status::IndexOutOfRange, slot});
    needsPacking |= result != SameLayout;
    cut.renewPoints();
    // The cells of a user's format are only the unit square.
    cut.hitBounds = data.format ? std::optional(data.bounds()) : std::nullopt;
    drawMeshes(b, slot, cut.unitSquare());
}

void UpdateStep::drawMeshes(NodeBlock& b, Slot slot, const Box& place) {
    setEdges(b, slot, place.low, place.high);
    draw(b, slot, Geometry::Triangles);
}

}  // namespace quadrille
