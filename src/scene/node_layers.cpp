// The part of NodeStore that knows of kinds and layers.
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

// For a node with no parent, which is then drawn as a part of its own layer.
void NodeStore::setRole(Slot root, Role role) {
    const BranchId id = ensureBranch(root);
    if (role == Role::None) unlink(root);
    branches_[id].role = role;
    branches_[id].journal = nullptr;
    moveToLayer(root, role == Role::None ? kNoBranch : id);
}

void NodeStore::leaveLayer(NodeBlock& b, Slot slot) {
    b.leafRun.reset();
    if (b.layer[slot] == kNoBranch) return;
    if (Journal* journal = branches_[b.layer[slot]].journal) journal->remove(b, slot);
    b.chunk[slot] = kNoChunk;
    ++b.departures;
}

// Frames ignore nodes outside their layers, so all that is derived is made afresh on the way in.
void NodeStore::moveToLayer(Slot root, BranchId layer) {
    if (layer == kNoBranch && block(root).layer[root] == kNoBranch) return;
    walk(root, [&](Slot slot) {
        NodeBlock& b = block(slot);
        const Branch& parent = branches_[b.parent[slot]];
        leaveLayer(b, slot);
        const BranchId own = b.layer[slot] = slot == root ? layer : parent.childLayer;
        markDirty(slot, dirty::kAll);
        if (b.branch[slot] == kNoBranch) return true;

        Branch& branch = branches_[b.branch[slot]];
        branch.shownAt = 0;
        if (branch.role == Role::Target) return false;
        if (b.is(slot, Container::Batch) && !branch.isBorrowed()) {
            const Role around = branches_[own].role;
            branch.role =
                around == Role::Scene || around == Role::Target ? Role::Batch : Role::None;
            branch.world = Affine(1.0);
            branch.worldScaleZ = 1;
            branch.journal = nullptr;
        }
        branch.childLayer = branch.role == Role::None ? own : b.branch[slot];
        branch.depth = parent.depth + 1;
        branch.isolatedBy = kNoBranch;
        branch.unsorted = true;
        return true;
    });
}

void NodeStore::claim(BranchId layer, Journal& journal) {
    branches_[layer].journal = nullptr;
    walk(branches_[layer].node, [&](Slot slot) {
        NodeBlock& b = block(slot);
        if (b.layer[slot] == layer) {
            leaveLayer(b, slot);
            markDirty(slot, dirty::kAll);
        }
        return branchOf(slot).childLayer == layer;
    });
    branches_[layer].journal = &journal;
}

}  // namespace quadrille
