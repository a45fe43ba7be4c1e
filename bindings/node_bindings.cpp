// Nodes: calls for structure and for queries, and the layout by which JavaScript writes properties.
#include <emscripten/bind.h>

#include "page.h"
#include "scene/node_math.h"

namespace quadrille {
namespace {

using emscripten::val;

// Each column's distance from the start of its block, counted in doubles, words or bytes.
val nodeLayout() {
    val columns = val::object();
    const auto pair = [&](const char* first, const char* second, size_t offset) {
        columns.set(first, offset / sizeof(double));
        columns.set(second, offset / sizeof(double) + 1);
    };
    pair("x", "y", offsetof(NodeBlock, position));
    pair("scaleX", "scaleY", offsetof(NodeBlock, scale));
    pair("skewX", "skewY", offsetof(NodeBlock, skew));
    pair("anchorX", "anchorY", offsetof(NodeBlock, anchor));
    pair("width", "height", offsetof(NodeBlock, size));
    pair("rotation", "opacity", offsetof(NodeBlock, pose));
    pair("localZ", "globalZ", offsetof(NodeBlock, z));
    columns.set("tint", offsetof(NodeBlock, tint) / sizeof(uint32_t));
    columns.set("frame", offsetof(NodeBlock, frame) / sizeof(uint32_t));
    columns.set("mask", offsetof(NodeBlock, mask) / sizeof(uint32_t));
    columns.set("hasMask", offsetof(NodeBlock, hasMask));
    columns.set("visible", offsetof(NodeBlock, visible));
    columns.set("blend", offsetof(NodeBlock, blend));
    columns.set("dirty", offsetof(NodeBlock, dirty));

    val flags = val::object();
    flags.set("position", dirty::kPosition);
    flags.set("basis", dirty::kBasis);
    flags.set("turn", dirty::kTurn);
    flags.set("color", dirty::kColor);
    flags.set("content", dirty::kContent);
    flags.set("values", dirty::kValues);
    flags.set("order", dirty::kOrder);
    flags.set("structure", dirty::kStructure);

    val layout = val::object();
    layout.set("columns", columns);
    layout.set("flags", flags);
    layout.set("valueStride", sizeof(Column<float>) / sizeof(float));
    layout.set("blockSize", kBlockSize);
    layout.set("slotMask", kSlotCount - 1);
    layout.set("maxNodes", kMaxNodes);
    layout.set("maxClipDepth", kMaxClipDepth);
    return layout;
}

void putResults(glm::dvec2 first, glm::dvec2 second = {}) {
    page().results = {first.x, first.y, second.x, second.y};
}

}  // namespace

EMSCRIPTEN_BINDINGS(nodes) {
    using emscripten::function;
    function("nodeLayout", &nodeLayout);
    function("blockAddress", +[](Slot slot) { return addressOf(&page().nodes.block(slot)); });
    function("noteWrites", +[] { page().nodes.noteWrites(); });
    function("liveNodes", +[] { return page().nodes.liveCount(); });

    function("createNode", +[] { return page().nodes.create().bits; });
    function("makeScene", +[](uint32_t node) { page().nodes.makeScene({node}); });
    function(
        "isScene", +[](uint32_t node) { return page().nodes.roleOf(slotOf(node)) == Role::Scene; });
    function(
        "attach", +[](uint32_t child, uint32_t parent) {
            return static_cast<int>(page().nodes.attach({child}, {parent}));
        });
    function("detach", +[](uint32_t node) { page().nodes.detach({node}); });
    function("destroyNode", +[](uint32_t node) { page().nodes.destroy({node}); });

    function(
        "toGlobal", +[](uint32_t node, double x, double y) {
            putResults(toGlobal(page().nodes, slotOf(node), {x, y}));
        });
    function(
        "toLocal", +[](uint32_t node, double x, double y) {
            const std::optional point = toLocal(page().nodes, slotOf(node), {x, y});
            if (point) putResults(*point);
            return point.has_value();
        });
    function(
        "worldBounds", +[](uint32_t node) {
            const Rect bounds = worldBounds(page().nodes, page().frames, slotOf(node));
            putResults(bounds.position, bounds.size);
        });
}

}  // namespace quadrille
