#include "scene/draw_order.h"

namespace quadrille {
namespace {

double localZ(const NodeStore& nodes, Slot slot) {
    return nodes.block(slot).z[slot].local;
}

bool comesFirstInTree(const NodeStore& nodes, Slot a, Slot b) {
    const auto parent = [&](Slot slot) { return nodes.block(slot).parent[slot]; };
    while (parent(a) != parent(b)) {
        const Branch& aboveA = nodes.branch(parent(a));
        const Branch& aboveB = nodes.branch(parent(b));
        // Below zero, a child draws behind its parent.
        if (aboveA.node == b) return localZ(nodes, a) < 0;
        if (aboveB.node == a) return localZ(nodes, b) >= 0;
        if (aboveA.depth >= aboveB.depth) {
            a = aboveA.node;
        } else {
            b = aboveB.node;
        }
    }
    const auto rank = [&](Slot slot) {
        return std::pair(localZ(nodes, slot), nodes.block(slot).indexInParent[slot]);
    };
    return rank(a) < rank(b);
}

// A global z passes out of a batch, into the group around it.
Place outsideBatch(const NodeStore& nodes, Place place) {
    const Branch& root = nodes.branch(nodes.block(place.node).layer[place.node]);
    if (root.role != Role::Batch) return place;
    place = outermost(nodes, place);
    place.group = root.inherited.group;
    return place;
}

}  // namespace

std::optional<Place> placeInView(const NodeStore& nodes, Slot slot, BranchId scene, uint32_t mask) {
    const NodeBlock& b = nodes.block(slot);
    const Branch& layer = nodes.branch(b.layer[slot]);
    const bool isInShownBatch = layer.role == Role::Batch &&
                                nodes.block(layer.node).layer[layer.node] == scene &&
                                layer.shownAt == nodes.branch(scene).journal->stamp;
    if ((b.layer[slot] != scene && !isInShownBatch) || !b.visible[slot]) return std::nullopt;
    const Branch& parent = nodes.parentBranch(slot);
    if (slot != layer.node && !parent.showsChildren(*layer.journal)) return std::nullopt;
    if (nodes.roleOf(slot) == Role::Target) return std::nullopt;

    const Inherited inherited = b.branch[slot] != kNoBranch
                                    ? nodes.branchOf(slot).inherited
                                    : inherit(nodes, slot, parent.forChildren());
    if (!(inherited.mask & mask)) return std::nullopt;
    if (b.traits[slot].geometry() == Geometry::Mesh)
        return Place{slot, kGlobalZOf3d, Space::Opaque3d, inherited.group};
    return Place{slot, inherited.globalZ, Space::Flat, inherited.group};
}

Place placeOfGroup(const NodeStore& nodes, BranchId group) {
    const Branch& branch = nodes.branch(group);
    return {branch.node, branch.groupZ, Space::Flat,
            nodes.parentBranch(branch.node).forChildren().group};
}

Place outermost(const NodeStore& nodes, Place place) {
    while (place.group != kNoBranch) place = placeOfGroup(nodes, place.group);
    return place;
}

bool drawsBefore(const NodeStore& nodes, Place a, Place b) {
    if (nodes.block(a.node).layer[a.node] != nodes.block(b.node).layer[b.node]) {
        a = outsideBatch(nodes, a);
        b = outsideBatch(nodes, b);
    }
    while (a.group != b.group) {
        Place& deeper = nodes.branch(a.group).depth >= nodes.branch(b.group).depth ? a : b;
        deeper = placeOfGroup(nodes, deeper.group);
    }
    if (a.globalZ != b.globalZ) return a.globalZ < b.globalZ;
    if (a.space != b.space) return a.space < b.space;
    return comesFirstInTree(nodes, a.node, b.node);
}

}  // namespace quadrille
