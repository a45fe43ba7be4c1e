// The tree that joins the page's nodes, and the layers that it falls into. Structure changes only
// through this class. Nothing here recurses.
#pragma once

#include "core/radix_sort.h"
#include "core/status.h"
#include "scene/branch.h"
#include "scene/containers.h"
#include "scene/node_columns.h"

namespace quadrille {

class NodeStore : public NodeColumns {
public:
    // New nodes have the kind `plain`. Every kind must outlive the nodes that have it.
    explicit NodeStore(Assembler& plain, uint32_t limit = kMaxNodes);

    // Returns the null handle at the limit.
    NodeId create();
    // Each is for a new node. A scene is what a Renderer draws.
    void makeScene(NodeId root);
    void setKind(NodeId node, Assembler& kind);
    // Those that any node has had.
    std::span<Assembler* const> kinds() const { return kinds_; }
    Role roleOf(Slot slot) const { return branches_[block(slot).branch[slot]].role; }
    // A stencil has no parent, and may serve many clips. The null handle takes the clip's away.
    Status setStencil(NodeId clip, NodeId stencil);
    // Whether several nodes have this stencil or mask.
    bool isShared(BranchId layer) const;
    // From now on the layer's edits go to this journal. It marks all of the layer's nodes dirty.
    void claim(BranchId layer, Journal& journal);
    // Never the same twice, and never zero.
    uint32_t nextStamp() { return ++lastStamp_; }

    // Makes `child` the last added of `parent`, taking it from any parent it had.
    Status attach(NodeId child, NodeId parent);
    // Moves a node to this place among its siblings.
    void setIndex(Slot child, uint32_t index);
    Status detach(NodeId child);
    // Destroys the node and its descendants. That is how a program recovers from running out of
    // memory, so it never allocates, and neither does detach().
    Status destroy(NodeId node);

    // Tells the journal of the node's layer that its subtree may have another place in the order.
    void noteEdit(Slot slot, Journal& journal) const {
        if (parentOf(slot) == kNoSlot) journal.isOverfull = true;
        if (parentBranch(slot).showsChildren(journal)) journal.addEdit(slot);
    }

    Branch& branch(BranchId id) { return branches_[id]; }
    const Branch& branch(BranchId id) const { return branches_[id]; }
    size_t branchCount() const { return branches_.size(); }
    // A leaf's is branch 0.
    Branch& branchOf(Slot slot) { return branches_[block(slot).branch[slot]]; }
    const Branch& branchOf(Slot slot) const { return branches_[block(slot).branch[slot]]; }
    const Branch& parentBranch(Slot slot) const { return branches_[block(slot).parent[slot]]; }
    // The branch whose `world` shifts a layer's origin. A stencil or a mask is drawn in its own
    // layer, so for that it has a parent branch of no node.
    BranchId originOf(BranchId layer) const {
        const Branch& root = branches_[layer];
        return root.isBorrowed() ? block(root.node).parent[root.node] : layer;
    }
    // kNoSlot for a node with no parent.
    Slot parentOf(Slot slot) const { return branchNodes_[block(slot).parent[slot]]; }

    // Brings `sorted` and `behind` up to date.
    void sortChildren(Branch& branch);

    // These are in node_isolation.cpp.
    void setFilters(Slot slot, std::span<const MaterialId> filters);
    void setIsolated(Slot slot, bool isAskedFor, bool masksByLuminance);
    // Needed only for a change to or from a mode that reads the backdrop.
    void setBlend(Slot slot, BlendMode mode);
    // A mask is like a stencil, but no node can be both. The null handle takes the node's away.
    Status setMask(NodeId node, NodeId mask);
    // kNoBranch if it has none, or that has been destroyed.
    BranchId maskOf(const Isolation& isolation) const {
        return branches_[isolation.mask].maskStamp == isolation.maskStamp ? isolation.mask
                                                                          : kNoBranch;
    }
    // Outdates the pictures that show a branch's children.
    void noteChangeWithin(BranchId id);
    bool hasEverIsolated() const { return hasEverIsolated_; }
    // The same for what a node itself draws.
    void noteChangeOf(Slot slot) {
        const NodeBlock& b = block(slot);
        noteChangeWithin(b.branch[slot] != kNoBranch ? b.branch[slot] : b.parent[slot]);
    }

private:
    BranchId ensureBranch(Slot slot);
    bool isAncestor(Slot ancestor, Slot slot);
    void link(Slot child, BranchId parent);
    void unlink(Slot child);
    void closeHoles(Branch& branch);
    // Tells its children their places, from this one on.
    void renumber(const Branch& branch, uint32_t index);
    void leaveLayer(NodeBlock& b, Slot slot);
    void setRole(Slot root, Role role);
    Status checkBorrowed(NodeId user, NodeId borrowed, Role role);
    void refreshIsolation(Slot slot);
    void dropMask(Isolation& isolation);
    void dropStencil(Slot clip);
    void orphanClips(Branch& stencil);
    void moveToLayer(Slot root, BranchId layer);
    bool nestsTooManyClips(Slot child, Slot parent);
    void measureClipHeights(Slot root);
    void raiseClipHeights(Slot child);
    uint32_t ownClips(Slot slot) const { return block(slot).is(slot, Container::Clip) ? 1 : 0; }
    BranchId addBranch(Slot node);
    void freeBranch(BranchId id);
    void release(Slot slot);

    // Visits parents before their children, and skips the children of a node if `visit` returns
    // false.
    template <class Visit>
    void walk(Slot root, Visit visit) {
        scratch_.assign(1, root);
        while (!scratch_.empty()) {
            const Slot slot = scratch_.back();
            scratch_.pop_back();
            const size_t before = scratch_.size();
            for (const Slot child : branches_[block(slot).branch[slot]].children) {
                if (child != kNoSlot) scratch_.push_back(child);
            }
            if (!visit(slot)) scratch_.resize(before);
        }
    }

    uint32_t limit_;
    uint32_t lastStamp_ = 0;
    bool hasEverIsolated_ = false;
    std::vector<Branch> branches_;
    // Each one's `node` again. Climbing through the branches themselves would miss the cache.
    std::vector<Slot> branchNodes_{kNoSlot};
    std::vector<BranchId> freeBranches_;
    std::vector<Assembler*> kinds_;  // the plain one first
    RadixSorter sorter_;
    std::vector<Slot> scratch_;  // always with room for every slot
};

}  // namespace quadrille
