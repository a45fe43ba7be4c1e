// The part of NodeStore that knows of kinds, layers and stencils.
#include "scene/assembler_of.h"

namespace quadrille {

void NodeStore::makeScene(NodeId root) {
    setRole(root.slot(), Role::Scene);
}

void NodeStore::setKind(NodeId node, Assembler& kind) {
    const Slot slot = node.slot();
    const Container container = kind.options.container;
    // What allocates comes first, so that a node for which memory runs out is still a plain one.
    if (std::ranges::find(kinds_, &kind) == kinds_.end()) kinds_.push_back(&kind);
    if (container != Container::None) ensureBranch(slot);
    kind.start(*this, slot);
    block(slot).kind[slot] = &kind;
    if (container == Container::Clip) branchOf(slot).clipHeight = 1;
    if (container == Container::Target) {
        branchOf(slot).role = Role::Target;
        branchOf(slot).childLayer = block(slot).branch[slot];
    }
}

bool NodeStore::isSharedStencil(BranchId layer) const {
    const Slot first = branches_[layer].firstClip;
    return first != kNoSlot && branches_[block(first).branch[first]].nextClip != kNoSlot;
}

// For a node with no parent, which is then drawn as a part of its own layer.
void NodeStore::setRole(Slot root, Role role) {
    const BranchId id = ensureBranch(root);
    branches_[id].role = role;
    branches_[id].claim = 0;
    moveToLayer(root, role == Role::None ? kNoBranch : id);
}

Status NodeStore::setStencil(NodeId clip, NodeId stencil) {
    if (stencil) {
        if (!alive(stencil)) return Status::NodeDestroyed;
        const Slot slot = stencil.slot();
        if (roleOf(slot) == Role::Scene) return Status::SceneRoot;
        if (stencil == clip || isAncestor(slot, clip.slot())) return Status::WouldCreateCycle;
        if (parentOf(slot) != kNoSlot || roleOf(slot) == Role::Target)
            return Status::InvalidStencil;
        ensureBranch(slot);
    }
    if (data<Clip>(clip.slot()).stencil == stencil) return Status::Ok;
    dropStencil(clip.slot());
    edit<Clip>(clip.slot()).stencil = stencil;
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

// Frames ignore nodes outside their layers, so all that is derived is made afresh on the way in.
void NodeStore::moveToLayer(Slot root, BranchId layer) {
    if (layer == kNoBranch && block(root).layer[root] == kNoBranch) return;
    walk(root, [&](Slot slot) {
        NodeBlock& b = block(slot);
        const Branch& parent = branches_[b.parent[slot]];
        const BranchId own = b.layer[slot] = slot == root ? layer : parent.childLayer;
        b.cell[slot] = kNoCell;
        markDirty(slot, dirty::kAll);
        if (b.branch[slot] == kNoBranch) return true;

        Branch& branch = branches_[b.branch[slot]];
        if (branch.role == Role::Target) return false;
        if (b.is(slot, Container::Batch) && branch.role != Role::Stencil) {
            const Role around = branches_[own].role;
            branch.role =
                around == Role::Scene || around == Role::Target ? Role::Batch : Role::None;
            branch.world = Affine(1.0);
            branch.worldScaleZ = 1;
            branch.claim = 0;
        }
        branch.childLayer = branch.role == Role::None ? own : b.branch[slot];
        branch.depth = parent.depth + 1;
        branch.unsorted = true;
        branch.runPacking = 0;
        return true;
    });
}

uint32_t NodeStore::claim(BranchId layer) {
    walk(branches_[layer].node, [&](Slot slot) {
        NodeBlock& b = block(slot);
        if (b.layer[slot] == layer) {
            markDirty(slot, dirty::kAll);
            b.cell[slot] = kNoCell;
        }
        Branch& branch = branches_[b.branch[slot]];
        branch.runPacking = 0;
        return branch.childLayer == layer;
    });
    return branches_[layer].claim = ++lastClaim_;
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
