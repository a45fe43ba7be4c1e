// DrawNodes and LayerColors. JavaScript triangulates their paths.
#include <emscripten/bind.h>

#include "assembler/shape_builder.h"
#include "page.h"

namespace quadrille {
namespace {

void addShapeTriangles(uint32_t node, uint32_t vertexCount, uint32_t indexCount, float thickness,
                       uint32_t type, uint32_t color, uint32_t ramp, double x0, double y0,
                       double x1, double y1) {
    const auto [vertices, indices] = scratchMesh<OutlineVertex>(vertexCount, indexCount);
    const Paint paint{
        static_cast<Paint::Type>(type), color, &page().frames[FrameId{ramp}], {x0, y0}, {x1, y1}};
    addTriangles(editRenderData(node), vertices, indices, paint, thickness);
}

}  // namespace

EMSCRIPTEN_BINDINGS(shape) {
    using namespace emscripten;
    function("makeShape", &makeKind<NodeKind::Shape>);
    function("makeFill", &makeKind<NodeKind::Fill>);
    function("clearShape", +[](uint32_t node) { editRenderData(node).clear(); });
    function("addShapeTriangles", &addShapeTriangles);
    function(
        "setShapeDetail",
        +[](uint32_t node, double detail) { editRenderData(node).detail = detail; });
}

}  // namespace quadrille
