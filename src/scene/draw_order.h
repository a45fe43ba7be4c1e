// The rules of draw order, as a comparison of two nodes. TreeRecorder lists a whole subtree in the
// same order. Everything here holds for shown nodes, as of when they were last recorded.
#pragma once

#include "queue/render_command.h"
#include "scene/node_store.h"

namespace quadrille {

// A node, or the whole group that it opens, among the other members of `group`.
struct Place {
    Slot node;
    double globalZ;
    Space space;
    BranchId group;
};

inline Place placeOf(const RenderCommand& command, Slot node) {
    return {node, command.inherited.globalZ, command.space, command.inherited.group};
}

// What a node has, short of any group that it opens, when its parent passes on `inherited`.
inline Inherited inherit(const NodeStore& nodes, Slot slot, Inherited inherited) {
    const NodeBlock& b = nodes.block(slot);
    if (!std::isnan(b.z[slot].global)) inherited.globalZ = b.z[slot].global;
    if (b.hasMask[slot]) inherited.mask = b.mask[slot];
    if (!b.traits[slot].isTilted()) return inherited;
    // A mesh places itself, and a view places the scene's root.
    const bool isLeafMesh =
        b.traits[slot].geometry() == Geometry::Mesh && b.branch[slot] == kNoBranch;
    if (!isLeafMesh && nodes.roleOf(slot) != Role::Scene) inherited.tilt = slot;
    return inherited;
}

// Where any node is or would be drawn, if a view of this scene with this mask shows it.
std::optional<Place> placeInView(const NodeStore& nodes, Slot slot, BranchId scene, uint32_t mask);
// That of the group as a whole.
Place placeOfGroup(const NodeStore& nodes, BranchId group);
// That of whatever holds the place, outside all groups of its layer.
Place outermost(const NodeStore& nodes, Place place);

// For two places in one layer, or in batches within it.
bool drawsBefore(const NodeStore& nodes, Place a, Place b);

}  // namespace quadrille
