// What a node needs only once it has children. Leaves, which most nodes are, keep no world
// transform or colour: theirs come from the parent's as their records are written.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/affine.h"
#include "scene/journal.h"

namespace quadrille {

// A layer is a part of the tree that has a draw order of its own, in its own space. It is
// named by the branch at its root, which has one of these roles.
enum class Role : uint8_t {
    None,
    Scene,
    Stencil,
    Mask,
    Batch,  // only directly in a scene or a target; elsewhere a batch node is a plain group
    Target,
};

// What makes a node and its descendants one picture, and what is done to that.
struct Isolation {
    std::vector<MaterialId> filters;
    // The root of its mask's layer, and that branch's `maskStamp`, which tells if it is still
    // there.
    BranchId mask = kNoBranch;
    uint32_t maskStamp = 0;
    bool masksByLuminance = false;
    bool isAskedFor = false;

    bool isOn = false;      // for any of those reasons, or for the node's blend mode
    float opacity = 1;      // which is left out of the colours, and applied to the picture
    uint32_t revision = 0;  // changes when the picture may have, other than by moving
};

struct Branch {
    // From its children's space to their layer's. The root of a scene, batch or target applies its
    // own transform as one matrix when it is drawn, and has here only the layer's shift of origin.
    Affine world{1.0};
    glm::dvec2 rounding{};  // see roundingOf()
    float worldScaleZ = 1;
    simd::F32x4 worldColor{1, 1, 1, 1};  // not premultiplied

    // Its children if they are leaves with records in consecutive slots, and otherwise empty.
    std::optional<SlotRange> leafRun;

    Slot node = kNoSlot;
    BranchId childLayer = kNoBranch;
    uint32_t depth = 0;          // valid inside a layer
    std::vector<Slot> children;  // in the order added, with kNoSlot where one was removed
    uint32_t holes = 0;
    // No fewer than the clips on any path down from this node, itself included. Removing a child
    // leaves it as it is.
    uint32_t clipHeight = 0;
    bool layered = false;      // some child may have a local z
    std::vector<Slot> sorted;  // the children by local z, if `layered` and not `unsorted`
    uint32_t behind = 0;       // how many of those draw before the node itself
    bool unsorted = false;
    DirtyFlags pending = 0;  // dirty flags that have yet to reach the children

    // As of when it was last recorded.
    uint32_t shownAt = 0;  // see Journal::stamp
    Inherited inherited;   // by the node itself and its children, inside any group that it opens
    double groupZ = 0;     // the global z of that group as a whole

    Isolation isolation;
    BranchId isolatedBy = kNoBranch;  // the nearest that is isolated, be it this one

    // For the root of a layer.
    Role role = Role::None;
    Journal* journal = nullptr;  // of the renderer that keeps the layer up to date, if one does
    Slot firstClip = kNoSlot;    // of the clips whose stencil it is; the list goes on in theirs
    uint32_t maskedCount = 0;    // of the nodes whose mask it is
    uint32_t maskStamp = 0;

    // For a clip: its neighbours in the list of those that share a stencil.
    Slot previousClip = kNoSlot;
    Slot nextClip = kNoSlot;

    std::span<const Slot> drawOrder() const { return layered ? sorted : children; }
    // Whether it has no parent, and is placed by the nodes that use it.
    bool isBorrowed() const { return role == Role::Stencil || role == Role::Mask; }
    bool hasOwnSpace() const { return role != Role::None && !isBorrowed(); }

    // Whether its children are in a layer that the node itself is not in.
    bool startsLayer() const { return role == Role::Batch || role == Role::Target; }
    // Whether its children are in the order that has this journal, if they are visible.
    bool showsChildren(const Journal& order) const {
        return startsLayer() || shownAt == order.stamp;
    }
    Inherited forChildren() const {
        if (!startsLayer()) return inherited;
        return role == Role::Batch ? Inherited{inherited.globalZ, inherited.mask} : Inherited{};
    }

    // Which of its pending flags concern its children.
    DirtyFlags passesOn() const {
        if (role == Role::Target) return 0;
        return hasOwnSpace() ? dirty::kColor : dirty::kAll;
    }
};

}  // namespace quadrille
