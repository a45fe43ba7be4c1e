// The part of NodeStore that knows of clips: their stencils, and how deeply they nest.
#include "scene/assembler_of.h"

namespace quadrille {

bool NodeStore::isShared(BranchId layer) const {
    const Slot first = branches_[layer].firstClip;
    return branches_[layer].maskedCount > 1 ||
           (first != kNoSlot && branches_[block(first).branch[first]].nextClip != kNoSlot);
}

Status NodeStore::checkBorrowed(NodeId user, NodeId borrowed, Role role) {
    if (!alive(borrowed)) return Status::NodeDestroyed;
    const Slot slot = borrowed.slot();
    if (roleOf(slot) == Role::Scene) return Status::SceneRoot;
    if (borrowed == user || isAncestor(slot, user.slot())) return Status::WouldCreateCycle;
    const bool hasOtherUse =
        roleOf(slot) == Role::Target || (branchOf(slot).isBorrowed() && roleOf(slot) != role);
    if (parentOf(slot) != kNoSlot || hasOtherUse) return Status::InvalidStencil;
    ensureBranch(slot);
    if (BranchId& origin = block(slot).parent[slot]; origin == kNoBranch)
        origin = addBranch(kNoSlot);
    return Status::Ok;
}

Status NodeStore::setStencil(NodeId clip, NodeId stencil) {
    const Status status = stencil ? checkBorrowed(clip, stencil, Role::Stencil) : Status::Ok;
    if (status != Status::Ok) return status;
    if (data<Clip>(clip.slot()).stencil == stencil) return Status::Ok;
    dropStencil(clip.slot());
    edit<Clip>(clip.slot()).stencil = stencil;
    markDirty(clip.slot(), dirty::kStructure);
    if (!stencil) return Status::Ok;
    Branch& user = branchOf(clip.slot());
    user.nextClip = std::exchange(branchOf(stencil.slot()).firstClip, clip.slot());
    if (user.nextClip == kNoSlot) {
        setRole(stencil.slot(), Role::Stencil);
    } else {
        branchOf(user.nextClip).previousClip = clip.slot();
    }
    return Status::Ok;
}

// Takes a clip off its stencil's list. With the last, the stencil is an ordinary node again.
void NodeStore::dropStencil(Slot clip) {
    Branch& user = branchOf(clip);
    const NodeId id = data<Clip>(clip).stencil;
    const Slot previous = std::exchange(user.previousClip, kNoSlot);
    const Slot next = std::exchange(user.nextClip, kNoSlot);
    if (!alive(id)) return;
    const Slot stencil = id.slot();
    (previous == kNoSlot ? branchOf(stencil).firstClip : branchOf(previous).nextClip) = next;
    if (next != kNoSlot) branchOf(next).previousClip = previous;
    if (branchOf(stencil).firstClip == kNoSlot) setRole(stencil, Role::None);
}

// Generations wrap, so a destroyed stencil's handle is replaced by one that no node can have.
void NodeStore::orphanClips(Branch& stencil) {
    for (Slot clip = stencil.firstClip; clip != kNoSlot; clip = branchOf(clip).nextClip) {
        data<Clip>(clip).stencil = NodeId::of(stencil.node, kLastGeneration);
    }
}

bool NodeStore::nestsTooManyClips(Slot child, Slot parent) {
    const auto seemsTo = [&] {
        uint32_t height = branchOf(child).clipHeight;
        for (Slot slot = parent; slot != kNoSlot; slot = parentOf(slot)) {
            height += ownClips(slot);
            // Its ancestors have room for as many already.
            if (height <= branchOf(slot).clipHeight) return false;
        }
        return height > kMaxClipDepth;
    };
    if (branchOf(child).clipHeight == 0 || !seemsTo()) return false;
    measureClipHeights(child);
    return seemsTo();
}

// Makes the heights in a subtree exact.
void NodeStore::measureClipHeights(Slot root) {
    scratch_.assign(1, root);
    for (size_t i = 0; i < scratch_.size(); ++i) {
        Branch& branch = branchOf(scratch_[i]);
        branch.clipHeight = ownClips(scratch_[i]);
        for (const Slot child : branch.children) {
            if (child != kNoSlot && branchOf(child).clipHeight > 0) scratch_.push_back(child);
        }
    }
    for (size_t i = scratch_.size(); i-- > 1;) {
        const Slot parent = parentOf(scratch_[i]);
        uint32_t& height = branchOf(parent).clipHeight;
        height = std::max(height, branchOf(scratch_[i]).clipHeight + ownClips(parent));
    }
}

void NodeStore::raiseClipHeights(Slot child) {
    uint32_t height = branchOf(child).clipHeight;
    for (Slot slot = parentOf(child); slot != kNoSlot && height > 0; slot = parentOf(slot)) {
        height += ownClips(slot);
        if (height <= branchOf(slot).clipHeight) return;
        branchOf(slot).clipHeight = height;
    }
}

}  // namespace quadrille
