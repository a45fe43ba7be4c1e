// Nodes: calls for structure and for queries, and the layout by which JavaScript writes properties.
#include <emscripten/bind.h>

#include "page.h"
#include "scene/node_math.h"
#include "spare_memory.h"

namespace quadrille {
namespace {

struct Entry {
    const char* name;
    size_t value;
};

// The address of a list that ends with no name. A column's number is its distance from the start of
// its block, counted in doubles, words or bytes.
uintptr_t nodeLayout() {
    static constexpr std::array<Entry, 38> kEntries{{
        {"x", offsetof(NodeBlock, position) / 8},
        {"y", offsetof(NodeBlock, position) / 8 + 1},
        {"scaleX", offsetof(NodeBlock, scale) / 8},
        {"scaleY", offsetof(NodeBlock, scale) / 8 + 1},
        {"skewX", offsetof(NodeBlock, skew) / 8},
        {"skewY", offsetof(NodeBlock, skew) / 8 + 1},
        {"anchorX", offsetof(NodeBlock, anchor) / 8},
        {"anchorY", offsetof(NodeBlock, anchor) / 8 + 1},
        {"width", offsetof(NodeBlock, size) / 8},
        {"height", offsetof(NodeBlock, size) / 8 + 1},
        {"rotation", offsetof(NodeBlock, pose) / 8},
        {"opacity", offsetof(NodeBlock, pose) / 8 + 1},
        {"localZ", offsetof(NodeBlock, z) / 8},
        {"globalZ", offsetof(NodeBlock, z) / 8 + 1},
        {"scaleZ", offsetof(NodeBlock, scaleZ) / 4},
        {"tint", offsetof(NodeBlock, tint) / 4},
        {"frame", offsetof(NodeBlock, frame) / 4},
        {"mask", offsetof(NodeBlock, mask) / 4},
        {"indexInParent", offsetof(NodeBlock, indexInParent) / 4},
        {"hasMask", offsetof(NodeBlock, hasMask)},
        {"visible", offsetof(NodeBlock, visible)},
        {"blend", offsetof(NodeBlock, blend)},
        {"dirty", offsetof(NodeBlock, dirty)},
        {"position", dirty::kPosition},
        {"basis", dirty::kBasis},
        {"turn", dirty::kTurn},
        {"color", dirty::kColor},
        {"content", dirty::kContent},
        {"values", dirty::kValues},
        {"order", dirty::kOrder},
        {"structure", dirty::kStructure},
        {"valueStride", sizeof(Column<float>) / sizeof(float)},
        {"blockSize", kBlockSize},
        {"slotMask", kSlotCount - 1},
        {"maxNodes", kMaxNodes},
        {"maxClipDepth", kMaxClipDepth},
        {"maxImageSize", gfx::kMaxImageSize},
        {},
    }};
    return addressOf(kEntries.data());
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
    function("liveNodes", +[] { return page().nodes.liveCount() - 1; });
    function("blankNode", +[] { return page().blankNode.bits; });

    function(
        "createNode", +[] {
            requireSpareMemory(page().nodes.liveCount() == page().nodes.slotCount());
            return page().nodes.create().bits;
        });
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
            const glm::dvec3 point = toGlobal(page().nodes, slotOf(node), {x, y});
            putResults(point, {point.z, 0});
        });
    function(
        "toLocal", +[](uint32_t node, double x, double y) {
            const std::optional point = toLocal(page().nodes, slotOf(node), {x, y});
            if (point) putResults(*point);
            return point.has_value();
        });
    function(
        "worldBounds", +[](uint32_t node) {
            const Rect bounds = worldBounds(page().stores(), slotOf(node));
            putResults(bounds.position, bounds.size);
        });
}

}  // namespace quadrille
