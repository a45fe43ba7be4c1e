// Primitives: GL's points, lines and triangles, with a colour for each vertex.
#include <emscripten/bind.h>

#include "core/color.h"
#include "kinds/primitive/primitive_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

// Colours arrive as 0xAARRGGBB, and the origin in `results`.
void setPrimitiveGeometry(uint32_t node, uint32_t vertexCount, uint32_t indexCount) {
    const auto [vertices, indices] = scratchMesh<PrimitiveVertex>(vertexCount, indexCount);
    for (PrimitiveVertex& vertex : vertices)
        vertex.color = packColor(premultiply(unpackColor(vertex.color)));
    auto& primitive = page().nodes.edit<Primitive>(slotOf(node));
    primitive.setGeometry(vertices, indices);
    primitive.origin = {page().results[0], page().results[1]};
}

void setPrimitiveMode(uint32_t node, uint32_t topology, float pointSize) {
    auto& primitive = page().nodes.edit<Primitive>(slotOf(node));
    primitive.topology = static_cast<Topology>(topology);
    primitive.pointSize = pointSize;
}

}  // namespace

EMSCRIPTEN_BINDINGS(primitive) {
    using namespace emscripten;
    enum_<Topology>("PrimitiveMode")
        .value("points", Topology::Points)
        .value("lines", Topology::Lines)
        .value("line_loop", Topology::LineLoop)
        .value("line_strip", Topology::LineStrip)
        .value("triangles", Topology::Triangles)
        .value("triangle_strip", Topology::TriangleStrip)
        .value("triangle_fan", Topology::TriangleFan);
    function("makePrimitive", &makeKind<PrimitiveAssembler>);
    function("setPrimitiveGeometry", &setPrimitiveGeometry);
    function("setPrimitiveMode", &setPrimitiveMode);
}

}  // namespace quadrille
