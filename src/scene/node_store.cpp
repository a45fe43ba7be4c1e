#include "scene/node_store.h"

#include <algorithm>

#include "core/reserve.h"

namespace quadrille {
namespace {

// Keeps ids below 2^30, which JavaScript engines hold without boxing. Generations may wrap, as a
// wrapper forgets its id when its node is destroyed.
constexpr uint32_t kNodeGenerations = (1U << (30 - kSlotBits)) - 1;

void resetColumns(NodeBlock& b, Slot slot) {
    b.position[slot] = b.skew[slot] = {0, 0};
    b.scale[slot] = {1, 1};
    b.scaleZ[slot] = 1;
    b.anchor[slot] = b.size[slot] = {kUnset, kUnset};
    b.pose[slot] = {.rotation = 0, .opacity = 1};
    b.z[slot] = {.local = 0, .global = kUnset};
    b.tint[slot] = 0xFFFFFFFF;
    b.frame[slot] = {};
    b.visible[slot] = 1;
    b.hasMask[slot] = 0;
    b.blend[slot] = BlendMode::Normal;
    b.traits[slot] = {};
    b.cell[slot] = kNoCell;
}

}  // namespace

NodeStore::NodeStore(Assembler& plain, uint32_t limit)
    : limit_(limit), branches_(1), kinds_{&plain} {}

NodeId NodeStore::create() {
    if (free_.empty()) {
        if (slotCount_ == limit_) return {};
        if (slotCount_ % kBlockSize == 0) {
            // All that destroy() will need.
            if (free_.capacity() < slotCount_ + kBlockSize) {
                scratch_.reserve(slotCount_ + slotCount_ / 4 + kBlockSize);
                free_.reserve(slotCount_ + slotCount_ / 4 + kBlockSize);
            }
            blocks_.push_back(std::make_unique<NodeBlock>());
        }
        free_.push_back(NodeId::of(slotCount_++, 1));
    }
    std::ranges::pop_heap(free_, std::greater{}, &NodeId::slot);
    const NodeId id = free_.back();
    free_.pop_back();
    NodeBlock& b = block(id.slot());
    resetColumns(b, id.slot());
    b.kind[id.slot()] = kinds_.front();
    b.generation[id.slot()] = static_cast<uint16_t>(id.generation());
    return id;
}

Status NodeStore::attach(NodeId child, NodeId parent) {
    if (!alive(child) || !alive(parent)) return Status::NodeDestroyed;
    const Slot slot = child.slot();
    if (roleOf(slot) == Role::Scene) return Status::SceneRoot;
    if (roleOf(slot) == Role::Stencil) return Status::InvalidStencil;
    if (child == parent || isAncestor(slot, parent.slot())) return Status::WouldCreateCycle;
    if (nestsTooManyClips(slot, parent.slot())) return Status::ClipsTooDeep;

    const BranchId target = ensureBranch(parent.slot());
    const bool staysWithParent = block(slot).parent[slot] == target;
    reserveAtLeast(branches_[target].children, branches_[target].children.size() + 1);
    unlink(slot);
    link(slot, target);
    raiseClipHeights(slot);
    if (!staysWithParent) moveToLayer(slot, branches_[target].childLayer);
    return Status::Ok;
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
    if (b.is(slot, Container::Clip)) dropStencil(slot);
    if (const BranchId id = std::exchange(b.branch[slot], kNoBranch); id != kNoBranch) {
        orphanClips(branches_[id]);
        branches_[id] = {};
        freeBranches_.push_back(id);
    }
    if (b.kindData[slot] != 0) b.kind[slot]->release(std::exchange(b.kindData[slot], 0));
    renderData_.remove(std::exchange(b.renderData[slot], {}));
    if (b.extras) b.extras->material[slot] = {};
    if (b.depths) (*b.depths)[slot] = {};
    b.parent[slot] = kNoBranch;
    b.layer[slot] = kNoBranch;
    b.cell[slot] = kNoCell;
    const uint32_t generation = std::exchange(b.generation[slot], 0);
    free_.push_back(NodeId::of(slot, generation % kNodeGenerations + 1));
    std::ranges::push_heap(free_, std::greater{}, &NodeId::slot);
}

BranchId NodeStore::ensureBranch(Slot slot) {
    NodeBlock& b = block(slot);
    if (b.branch[slot] != kNoBranch) return b.branch[slot];
    if (freeBranches_.empty()) {
        reserveAtLeast(freeBranches_, branches_.size());
        branches_.emplace_back();
        freeBranches_.push_back(static_cast<BranchId>(branches_.size() - 1));
    }
    const BranchId id = b.branch[slot] = freeBranches_.back();
    freeBranches_.pop_back();
    branches_[id].node = slot;
    branches_[id].childLayer = b.layer[slot];
    branches_[id].depth = branches_[b.parent[slot]].depth + 1;
    markDirty(slot, dirty::kTransform | dirty::kColor | dirty::kStructure);
    return id;
}

// It climbs from `slot` no further than `ancestor` has descendants, which it counts as it goes. So
// a deep chain is built in linear time, from the top or from the bottom.
bool NodeStore::isAncestor(Slot ancestor, Slot slot) {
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
    markRestructured(branch);
}

// Leaves a hole, so that removing any number of children is linear in all.
void NodeStore::unlink(Slot child) {
    const BranchId parent = std::exchange(block(child).parent[child], kNoBranch);
    if (parent == kNoBranch) return;
    ++removalCount_;
    Branch& branch = branches_[parent];
    branch.children[block(child).indexInParent[child]] = kNoSlot;
    if (++branch.holes > branch.children.size() / 2) closeHoles(branch);
    markRestructured(branch);
}

void NodeStore::closeHoles(Branch& branch) {
    std::erase(branch.children, kNoSlot);
    branch.holes = 0;
    uint32_t index = 0;
    for (const Slot child : branch.children) block(child).indexInParent[child] = index++;
}

void NodeStore::markRestructured(Branch& branch) {
    branch.unsorted = true;
    branches_[branch.childLayer].restructured = true;
}

bool NodeStore::sortChildren(Branch& branch) {
    if (!std::exchange(branch.unsorted, false) || !branch.layered) return false;
    if (branch.holes > 0) closeHoles(branch);

    const auto localZ = [blocks = blocks()](Slot slot) { return blocks[slot].z[slot].local; };
    scratch_ = branch.children;
    sorter_.sort(scratch_, localZ);
    const auto front = std::ranges::lower_bound(scratch_, 0.0, {}, localZ);
    const auto behind = static_cast<uint32_t>(front - scratch_.begin());
    const bool changed = behind != branch.behind || scratch_ != branch.sorted;
    branch.behind = behind;
    branch.layered = !scratch_.empty() && (behind > 0 || localZ(scratch_.back()) > 0);
    if (!branch.layered) scratch_.clear();
    branch.sorted = scratch_;
    return changed;
}

RenderData& NodeStore::editRenderData(Slot slot) {
    RenderDataId& id = block(slot).renderData[slot];
    if (!id) id = renderData_.add({});
    return renderData_[id];
}

}  // namespace quadrille
