// The part of NodeStore that knows which nodes are drawn as one picture, and of their masks.
#include "scene/assembler_of.h"

namespace quadrille {

void NodeStore::refreshIsolation(Slot slot) {
    Isolation& isolation = branchOf(slot).isolation;
    isolation.isOn = isolation.isAskedFor || isolation.mask != kNoBranch ||
                     !isolation.filters.empty() || readsBackdrop(block(slot).blend[slot]);
    hasEverIsolated_ = true;
    markDirty(slot, dirty::kColor | dirty::kStructure);
}

void NodeStore::setFilters(Slot slot, std::span<const MaterialId> filters) {
    branches_[ensureBranch(slot)].isolation.filters.assign(filters.begin(), filters.end());
    refreshIsolation(slot);
}

void NodeStore::setIsolated(Slot slot, bool isAskedFor, bool masksByLuminance) {
    Isolation& isolation = branches_[ensureBranch(slot)].isolation;
    isolation.isAskedFor = isAskedFor;
    isolation.masksByLuminance = masksByLuminance;
    refreshIsolation(slot);
}

void NodeStore::setBlend(Slot slot, BlendMode mode) {
    ensureBranch(slot);
    block(slot).blend[slot] = mode;
    refreshIsolation(slot);
}

Status NodeStore::setMask(NodeId node, NodeId mask) {
    const Status status = mask ? checkBorrowed(node, mask, Role::Mask) : Status::Ok;
    if (status != Status::Ok) return status;
    Isolation& isolation = branches_[ensureBranch(node.slot())].isolation;
    const BranchId id = mask ? block(mask.slot()).branch[mask.slot()] : kNoBranch;
    if (mask && maskOf(isolation) == id) return Status::Ok;
    dropMask(isolation);
    if (mask) {
        if (branches_[id].maskedCount++ == 0) {
            branches_[id].maskStamp = nextStamp();
            setRole(mask.slot(), Role::Mask);
        }
        isolation.mask = id;
        isolation.maskStamp = branches_[id].maskStamp;
    }
    refreshIsolation(node.slot());
    return Status::Ok;
}

// Without its last user, a mask is an ordinary node again.
void NodeStore::dropMask(Isolation& isolation) {
    const BranchId id = maskOf(isolation);
    isolation.mask = kNoBranch;
    isolation.maskStamp = 0;
    if (id != kNoBranch && --branches_[id].maskedCount == 0)
        setRole(branches_[id].node, Role::None);
}

void NodeStore::noteChangeWithin(BranchId id) {
    while ((id = branches_[id].isolatedBy) != kNoBranch) {
        branches_[id].isolation.revision = nextStamp();
        id = block(branches_[id].node).parent[branches_[id].node];
    }
}

}  // namespace quadrille
