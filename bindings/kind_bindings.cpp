// The nodes that are more than groups and sprites. Arrays arrive in the page's scratch memory.
#include <emscripten/bind.h>

#include "assembler/shape_builder.h"
#include "core/color.h"
#include "page.h"

namespace quadrille {
namespace {

// Vertices, and then their indices.
template <class Vertex>
std::pair<std::span<Vertex>, std::span<uint32_t>> scratchMesh(uint32_t vertices, uint32_t indices) {
    auto* first = reinterpret_cast<Vertex*>(page().scratch.data());
    return {{first, vertices}, {reinterpret_cast<uint32_t*>(first + vertices), indices}};
}

RenderData& editShape(uint32_t node) {
    const Slot slot = slotOf(node);
    page().nodes.markDirty(slot, dirty::kContent);
    return page().nodes.editRenderData(slot);
}

void addShapeTriangles(uint32_t node, uint32_t vertexCount, uint32_t indexCount, float thickness,
                       uint32_t type, uint32_t color, uint32_t ramp, double x0, double y0,
                       double x1, double y1) {
    const auto [vertices, indices] = scratchMesh<OutlineVertex>(vertexCount, indexCount);
    const Paint paint{
        static_cast<Paint::Type>(type), color, &page().frames[FrameId{ramp}], {x0, y0}, {x1, y1}};
    addTriangles(editShape(node), vertices, indices, paint, thickness);
}

// Colours arrive as 0xAARRGGBB.
void setPrimitiveGeometry(uint32_t node, uint32_t vertexCount, uint32_t indexCount) {
    const auto [vertices, indices] = scratchMesh<PrimitiveVertex>(vertexCount, indexCount);
    for (PrimitiveVertex& vertex : vertices)
        vertex.color = packColor(premultiply(unpackColor(vertex.color)));
    page().nodes.edit<Primitive>(slotOf(node)).setGeometry(vertices, indices);
}

void setPrimitiveMode(uint32_t node, uint32_t topology, float pointSize) {
    auto& primitive = page().nodes.edit<Primitive>(slotOf(node));
    primitive.topology = static_cast<Topology>(topology);
    primitive.pointSize = pointSize;
}

void setClipRect(uint32_t node, bool present, double x, double y, double width, double height,
                 double radius) {
    Clip& clip = page().nodes.edit<Clip>(slotOf(node));
    clip.rect.reset();
    if (present) clip.rect = {{x, y}, {x + width, y + height}};
    clip.radius = radius;
}

void setClipMode(uint32_t node, float alphaThreshold, bool inverted) {
    Clip& clip = page().nodes.edit<Clip>(slotOf(node));
    clip.alphaThreshold = alphaThreshold;
    clip.inverted = inverted;
}

Target& targetOf(uint32_t node) {
    return page().nodes.data<Target>(slotOf(node));
}

void sizeTarget(uint32_t node, uint32_t frame, uint32_t columns, uint32_t rows, double resolution) {
    FrameLayout layout = FrameLayout::whole({columns, rows});
    layout.scale = resolution;
    const gfx::ImageId image = page().frames[FrameId{frame}].image;
    targetOf(node).image = image;
    targetOf(node).size = layout.worldSize();
    page().images.markChanged(image, {columns, rows});
    page().frames.setLayout({frame}, layout);
}

void setTargetMode(uint32_t node, bool autoUpdate, bool clears) {
    targetOf(node).autoUpdate = autoUpdate;
    targetOf(node).clears = clears;
}

}  // namespace

EMSCRIPTEN_BINDINGS(kinds) {
    using emscripten::function;
    function(
        "setKind", +[](uint32_t node, uint32_t kind) {
            page().nodes.setKind({node}, static_cast<NodeKind>(kind));
        });
    function("clearShape", +[](uint32_t node) { editShape(node).clear(); });
    function("addShapeTriangles", &addShapeTriangles);
    function(
        "setShapeDetail", +[](uint32_t node, double detail) { editShape(node).detail = detail; });
    function("setPrimitiveGeometry", &setPrimitiveGeometry);
    function("setPrimitiveMode", &setPrimitiveMode);
    function("setClipRect", &setClipRect);
    function("setClipMode", &setClipMode);
    function(
        "setStencil", +[](uint32_t clip, uint32_t stencil) {
            return static_cast<int>(page().nodes.setStencil({clip}, {stencil}));
        });
    function("sizeTarget", &sizeTarget);
    function("setTargetMode", &setTargetMode);
    function("requestUpdate", +[](uint32_t node) { targetOf(node).wantsUpdate = true; });
    function(
        "requestErase", +[](uint32_t node) {
            targetOf(node).wantsErase = true;
            targetOf(node).wantsUpdate = false;
        });
}

}  // namespace quadrille
