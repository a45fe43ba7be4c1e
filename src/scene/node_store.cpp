#include "scene/node_store.h"

#include <algorithm>

#include "core/reserve.h"

namespace quadrille {

NodeStore::NodeStore(Assembler& plain, uint32_t limit)
    : limit_(limit), branches_(1), kinds_{&plain} {}

NodeId NodeStore::create() {
    if (liveCount() == limit_) return {};
    // All that destroy() will need.
    if (isFull() && scratch_.capacity() < slotCount() + kBlockSize)
        scratch_.reserve(slotCount() + slotCount() / 4 + kBlockSize);
    return takeSlot(*kinds_.front());
}

Status NodeStore::attach(NodeId child, NodeId parent) {
    if (!alive(child) || !alive(parent)) return Status::NodeDestroyed;
    const Slot slot = child.slot();
    if (roleOf(slot) == Role::Scene) return Status::SceneRoot;
    if (branchOf(slot).isBorrowed()) return Status::InvalidStencil;
    if (child == parent || isAncestor(slot, parent.slot())) return Status::WouldCreateCycle;
    if (nestsTooManyClips(slot, parent.slot())) return Status::ClipsTooDeep;

    const BranchId target = ensureBranch(parent.slot());
    const bool staysWithParent = block(slot).parent[slot] == target;
    reserveAtLeast(branches_[target].children, branches_[target].children.size() + 1);
    unlink(slot);
    link(slot, target);
    raiseClipHeights(slot);
    if (staysWithParent) {
        markDirty(slot, dirty::kOrder);
    } else {
        moveToLayer(slot, branches_[target].childLayer);
    }
    return Status::Ok;
}

void NodeStore::setIndex(Slot child, uint32_t index) {
    Branch& branch = branches_[block(child).parent[child]];
    if (branch.holes > 0) closeHoles(branch);
    std::vector<Slot>& children = branch.children;
    const uint32_t old = block(child).indexInParent[child];
    children.erase(children.begin() + old);
    children.insert(children.begin() + index, child);
    renumber(branch, std::min(old, index));
    branch.unsorted = true;
    branch.leafRun.reset();
    markDirty(child, dirty::kOrder);
}

Status NodeStore::detach(NodeId child) {
    if (!alive(child)) return Status::NodeDestroyed;
    if (parentOf(child.slot()) == kNoSlot) return Status::Ok;
    unlink(child.slot());
    moveToLayer(child.slot(), kNoBranch);
    return Status::Ok;
}

Status NodeStore::destroy(NodeId node) {
    if (!alive(node)) return Status::NodeDestroyed;
    unlink(node.slot());
    // Leaves first, and with no stack: the tree itself records what is left.
    for (Slot slot = node.slot(); slot != kNoSlot;) {
        std::vector<Slot>& children = branchOf(slot).children;
        if (children.empty()) {
            release(std::exchange(slot, parentOf(slot)));
            continue;
        }
        if (children.back() != kNoSlot) slot = children.back();
        children.pop_back();
    }
    return Status::Ok;
}

void NodeStore::release(Slot slot) {
    NodeBlock& b = block(slot);
    leaveLayer(b, slot);
    if (b.is(slot, Container::Clip)) dropStencil(slot);
    if (const BranchId id = std::exchange(b.branch[slot], kNoBranch); id != kNoBranch) {
        orphanClips(branches_[id]);
        dropMask(branches_[id].isolation);
        freeBranch(id);
    }
    freeSlot(slot);
}

BranchId NodeStore::addBranch(Slot node) {
    if (freeBranches_.empty()) {
        reserveAtLeast(freeBranches_, branches_.size());
        branchNodes_.resize(branches_.size() + 1);
        branches_.emplace_back();
        freeBranches_.push_back(static_cast<BranchId>(branches_.size() - 1));
    }
    const BranchId id = freeBranches_.back();
    freeBranches_.pop_back();
    branches_[id].node = branchNodes_[id] = node;
    return id;
}

void NodeStore::freeBranch(BranchId id) {
    branches_[id] = {};
    freeBranches_.push_back(id);
}

BranchId NodeStore::ensureBranch(Slot slot) {
    NodeBlock& b = block(slot);
    if (b.branch[slot] != kNoBranch) return b.branch[slot];
    const BranchId id = b.branch[slot] = addBranch(slot);
    b.leafRun.reset();
    branches_[b.parent[slot]].leafRun.reset();
    branches_[id].childLayer = b.layer[slot];
    branches_[id].isolatedBy = branches_[b.parent[slot]].isolatedBy;
    branches_[id].depth = branches_[b.parent[slot]].depth + 1;
    markDirty(slot, dirty::kTransform | dirty::kColor | dirty::kStructure);
    return id;
}

// It climbs from `slot` no further than `ancestor` has descendants, which it counts as it goes. So
// a deep chain is built in linear time, from the top or from the bottom.
bool NodeStore::isAncestor(Slot ancestor, Slot slot) {
    if (branchOf(ancestor).children.empty()) return false;
    scratch_.assign(1, ancestor);
    for (size_t i = 0; i < scratch_.size(); ++i) {
        for (const Slot child : branchOf(scratch_[i]).children) {
            if (child == kNoSlot) continue;
            slot = parentOf(slot);
            if (slot == ancestor || slot == kNoSlot) return slot == ancestor;
            scratch_.push_back(child);
        }
    }
    return false;
}

void NodeStore::link(Slot child, BranchId parent) {
    Branch& branch = branches_[parent];
    block(child).parent[child] = parent;
    block(child).indexInParent[child] = static_cast<uint32_t>(branch.children.size());
    branch.children.push_back(child);
    branch.unsorted = true;
    branch.leafRun.reset();
}

// Leaves a hole, so that removing any number of children is linear in all.
void NodeStore::unlink(Slot child) {
    const BranchId parent = std::exchange(block(child).parent[child], kNoBranch);
    if (parent == kNoBranch) return;
    if (branchNodes_[parent] == kNoSlot) return freeBranch(parent);
    noteChangeWithin(parent);
    Branch& branch = branches_[parent];
    branch.children[block(child).indexInParent[child]] = kNoSlot;
    if (++branch.holes > branch.children.size() / 2) closeHoles(branch);
    branch.unsorted = true;
    branch.leafRun.reset();
}

void NodeStore::closeHoles(Branch& branch) {
    std::erase(branch.children, kNoSlot);
    branch.holes = 0;
    renumber(branch, 0);
}

void NodeStore::renumber(const Branch& branch, uint32_t index) {
    const Blocks all = blocks();
    for (const Slot child : std::span(branch.children).subspan(index))
        all[child].indexInParent[child] = index++;
}

void NodeStore::sortChildren(Branch& branch) {
    if (!std::exchange(branch.unsorted, false) || !branch.layered) return;
    if (branch.holes > 0) closeHoles(branch);

    const auto localZ = [blocks = blocks()](Slot slot) { return blocks[slot].z[slot].local; };
    std::vector<Slot>& sorted = branch.sorted;
    sorted = branch.children;
    sorter_.sort(sorted, localZ);
    branch.behind = std::ranges::lower_bound(sorted, 0.0, {}, localZ) - sorted.begin();
    branch.layered = !sorted.empty() && (branch.behind > 0 || localZ(sorted.back()) > 0);
}

}  // namespace quadrille
