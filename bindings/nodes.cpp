// Nodes: calls for structure and for queries, and the layout by which JavaScript writes properties.
#include <emscripten/bind.h>

#include "page.h"
#include "scene/node_math.h"
#include "spare_memory.h"

namespace quadrille {
namespace {

void putResults(glm::dvec2 first, glm::dvec2 second = {}) {
    page().results = {first.x, first.y, second.x, second.y};
}

}  // namespace

// A column's number is its distance from the start of its block, counted in the column's own unit:
// doubles, words, half words or bytes.
EMSCRIPTEN_BINDINGS(nodeLayout) {
    using namespace emscripten;
    constant("COLUMN_x", offsetof(NodeBlock, position) / 8);
    constant("COLUMN_y", offsetof(NodeBlock, position) / 8 + 1);
    constant("COLUMN_scaleX", offsetof(NodeBlock, scale) / 8);
    constant("COLUMN_scaleY", offsetof(NodeBlock, scale) / 8 + 1);
    constant("COLUMN_skewX", offsetof(NodeBlock, skew) / 8);
    constant("COLUMN_skewY", offsetof(NodeBlock, skew) / 8 + 1);
    constant("COLUMN_anchorX", offsetof(NodeBlock, anchor) / 8);
    constant("COLUMN_anchorY", offsetof(NodeBlock, anchor) / 8 + 1);
    constant("COLUMN_width", offsetof(NodeBlock, size) / 8);
    constant("COLUMN_height", offsetof(NodeBlock, size) / 8 + 1);
    constant("COLUMN_rotation", offsetof(NodeBlock, pose) / 8);
    constant("COLUMN_opacity", offsetof(NodeBlock, pose) / 8 + 1);
    constant("COLUMN_localZ", offsetof(NodeBlock, z) / 8);
    constant("COLUMN_globalZ", offsetof(NodeBlock, z) / 8 + 1);
    constant("COLUMN_scaleZ", offsetof(NodeBlock, scaleZ) / 4);
    constant("COLUMN_tint", offsetof(NodeBlock, tint) / 4);
    constant("COLUMN_frame", offsetof(NodeBlock, frame) / 4);
    constant("COLUMN_mask", offsetof(NodeBlock, mask) / 4);
    constant("COLUMN_indexInParent", offsetof(NodeBlock, indexInParent) / 4);
    constant("COLUMN_hasMask", offsetof(NodeBlock, hasMask));
    constant("COLUMN_visible", offsetof(NodeBlock, visible));
    constant("COLUMN_blend", offsetof(NodeBlock, blend));
    constant("COLUMN_dirty", offsetof(NodeBlock, dirty) / 2);
    constant("DIRTY_position", dirty::kPosition);
    constant("DIRTY_basis", dirty::kBasis);
    constant("DIRTY_turn", dirty::kTurn);
    constant("DIRTY_color", dirty::kColor);
    constant("DIRTY_content", dirty::kContent);
    constant("DIRTY_values", dirty::kValues);
    constant("DIRTY_order", dirty::kOrder);
    constant("DIRTY_structure", dirty::kStructure);
    constant("VALUE_STRIDE", sizeof(Column<float>) / sizeof(float));
    constant("BLOCK_SHIFT", kBlockShift);
    constant("BLOCK_SIZE", kBlockSize);
    constant("SLOT_MASK", kSlotCount - 1);
    constant("MAX_NODES", kMaxNodes);
    constant("MAX_COORDINATE", kMaxCoordinate);
    constant("MAX_TIME_SCALE", kFastestPace);
    constant("MAX_CLIP_DEPTH", kMaxClipDepth);
}

EMSCRIPTEN_BINDINGS(nodes) {
    using namespace emscripten;
    function("depthAddress", +[](Slot slot) { return addressOf(&page().nodes.editDepth(slot)); });
    function("pivotAddress", +[](Slot slot) { return addressOf(&page().nodes.editPivot(slot)); });
    function("clockAddress", +[](Slot slot) { return addressOf(&page().nodes.editClock(slot)); });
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
    function(
        "setIndex",
        +[](uint32_t node, uint32_t index) { page().nodes.setIndex(slotOf(node), index); });
    function("detach", +[](uint32_t node) { page().nodes.detach({node}); });
    function("destroyNode", +[](uint32_t node) { page().nodes.destroy({node}); });

    function(
        "toGlobal", +[](uint32_t node, double x, double y) {
            const glm::dvec3 point = toGlobal(page().nodes, slotOf(node), {x, y});
            putResults(point, {point.z, 0});
        });
    function(
        "locateNode", +[](uint32_t node) {
            const Slot slot = slotOf(node);
            putResults(toGlobal(page().nodes, slot, page().nodes.block(slot).pivotOf(slot)));
        });
    function(
        "locateRounded",
        +[](uint32_t node) { putResults(roundedPosition(page().nodes, slotOf(node))); });
    function(
        "measurePace",
        +[](uint32_t node) { page().results[0] = paceOf(page().nodes, slotOf(node)); });
    function(
        "toLocal", +[](uint32_t node, double x, double y) {
            const std::optional point = toLocal(page().nodes, slotOf(node), {x, y});
            if (point) putResults(*point);
            return point.has_value();
        });
    function(
        "measureBounds", +[](uint32_t node, bool inWorld) {
            const Measure bounds =
                (inWorld ? worldBounds : localBounds)(page().stores(), slotOf(node));
            putResults(bounds.position, bounds.size);
            return bounds.nodeCount;
        });
    function(
        "measureInk", +[](uint32_t node) {
            const Measure bounds = inkBounds(page().stores(), slotOf(node));
            putResults(bounds.position, bounds.size);
            return bounds.nearness;
        });
}

}  // namespace quadrille
