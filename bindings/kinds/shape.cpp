// DrawNodes and LayerColors. JavaScript triangulates their paths.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "kinds/shape/shape_assembler.h"
#include "kinds/shape/shape_builder.h"
#include "page.h"

// clang-format off
EM_JS(void, hostRefineShape, (uint32_t slot, double scale), {
    Module['callbacks'].refineShape(slot, scale);
});
// clang-format on

namespace quadrille {
namespace {

class BrowserRefiner final : public ShapeRefiner {
public:
    void refineShape(Slot shape, double scale) override { hostRefineShape(shape, scale); }
};

void makeShape(uint32_t node) {
    static BrowserRefiner refiner;
    static ShapeAssembler shapes(refiner);
    page().nodes.setKind({node}, shapes);
}

void addShapeTriangles(uint32_t node, uint32_t vertexCount, uint32_t indexCount, float thickness,
                       uint32_t type, uint32_t color, uint32_t ramp, double x0, double y0,
                       double x1, double y1) {
    const auto [vertices, indices] = scratchMesh<OutlineVertex>(vertexCount, indexCount);
    const Paint paint{
        static_cast<Paint::Type>(type), color, &page().frames[FrameId{ramp}], {x0, y0}, {x1, y1}};
    page().nodes.markDirty(slotOf(node), dirty::kContent);
    addTriangles(page().nodes.editRenderData(slotOf(node)), vertices, indices, paint, thickness);
}

}  // namespace

EMSCRIPTEN_BINDINGS(shape) {
    using namespace emscripten;
    function("makeShape", &makeShape);
    function("makeFill", &makeKind<FillAssembler>);
    function(
        "clearShape", +[](uint32_t node) { OutlineAssembler::clear(page().nodes, slotOf(node)); });
    function("addShapeTriangles", &addShapeTriangles);
    function(
        "setShapeDetail", +[](uint32_t node, double detail) {
            page().nodes.edit<Shape>(slotOf(node)).detail = detail;
        });
}

}  // namespace quadrille
