// Every node on the page, and the tree that joins them. Structure changes only through this class;
// properties are written straight into the columns. Nothing here recurses.
#pragma once

#include <memory>
#include <vector>

#include "core/radix_sort.h"
#include "core/slot_pool.h"
#include "core/status.h"
#include "scene/branch.h"
#include "scene/containers.h"

namespace quadrille {

inline constexpr uint32_t kMaxNodes = 2'090'000;

template <class Data>
class AssemblerOf;

class NodeStore {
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
    bool isSharedStencil(BranchId layer) const;
    // Gives a layer a new claim, which is returned, and marks all of its nodes dirty.
    uint32_t claim(BranchId layer);

    // Makes `child` the last added of `parent`, taking it from any parent it had.
    Status attach(NodeId child, NodeId parent);
    Status detach(NodeId child);
    // Destroys the node and its descendants. That is how a program recovers from running out of
    // memory, so it never allocates, and neither does detach().
    Status destroy(NodeId node);

    bool alive(NodeId node) const {
        return node && node.slot() < slotCount_ &&
               block(node.slot()).generation[node.slot()] == node.generation();
    }
    uint32_t liveCount() const { return slotCount_ - static_cast<uint32_t>(free_.size()); }
    void markDirty(Slot slot, uint8_t flags) {
        block(slot).dirty[slot] |= flags;
        noteWrites();
    }
    // For whoever sets flags directly. Until this is called, a frame need not look for them.
    void noteWrites() { ++writeCount_; }
    uint32_t writeCount() const { return writeCount_; }
    // Goes up whenever a node leaves its parent.
    uint32_t removalCount() const { return removalCount_; }
    // Every slot below this has been used. Free ones belong to no layer.
    uint32_t slotCount() const { return slotCount_; }

    // For hot loops, which would otherwise load the table's address again after every store.
    // It lasts until the next create().
    struct Blocks {
        const std::unique_ptr<NodeBlock>* table;
        NodeBlock& operator[](Slot slot) const { return *table[slot >> kBlockShift]; }
    };
    Blocks blocks() const { return {blocks_.data()}; }

    NodeBlock& block(Slot slot) { return *blocks_[slot >> kBlockShift]; }
    const NodeBlock& block(Slot slot) const { return *blocks_[slot >> kBlockShift]; }
    Branch& branch(BranchId id) { return branches_[id]; }
    const Branch& branch(BranchId id) const { return branches_[id]; }
    size_t branchCount() const { return branches_.size(); }
    // kNoSlot for a node with no parent.
    Slot parentOf(Slot slot) const { return branches_[block(slot).parent[slot]].node; }

    // Brings `sorted` and `behind` up to date, and says whether that changed them.
    bool sortChildren(Branch& branch);

    // Made on first use, and freed with the node.
    RenderData& editRenderData(Slot slot);
    const RenderData& renderData(Slot slot) const {
        return renderData_[block(slot).renderData[slot]];
    }

    // The node's attributes start again from zero.
    void setMaterial(Slot slot, MaterialId material);
    void setFilters(Slot slot, std::span<const MaterialId> filters);
    // Its address lasts as long as the store. Whoever writes to it sets the flags.
    Depth& editDepth(Slot slot);

    // What a node's kind, an AssemblerOf<T>, keeps for it. edit() also marks the node as changed.
    template <class T>
    T& data(Slot slot) {
        NodeBlock& b = block(slot);
        return static_cast<AssemblerOf<T>*>(b.kind[slot])->dataAt(b.kindData[slot]);
    }
    template <class T>
    const T& data(Slot slot) const {
        return const_cast<NodeStore*>(this)->data<T>(slot);
    }
    template <class T>
    T& edit(Slot slot) {
        markDirty(slot, dirty::kContent);
        return data<T>(slot);
    }

private:
    BranchId ensureBranch(Slot slot);
    ExtraBlock& ensureExtras(Slot slot);
    bool isAncestor(Slot ancestor, Slot slot);
    void link(Slot child, BranchId parent);
    void unlink(Slot child);
    void closeHoles(Branch& branch);
    void markRestructured(Branch& branch);
    void setRole(Slot root, Role role);
    void dropStencil(Slot clip);
    void orphanClips(Branch& stencil);
    void moveToLayer(Slot root, BranchId layer);
    bool nestsTooManyClips(Slot child, Slot parent);
    void measureClipHeights(Slot root);
    void raiseClipHeights(Slot child);
    uint32_t ownClips(Slot slot) const { return block(slot).is(slot, Container::Clip) ? 1 : 0; }
    Branch& branchOf(Slot slot) { return branches_[block(slot).branch[slot]]; }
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
    uint32_t slotCount_ = 0;
    uint32_t removalCount_ = 0;
    uint32_t writeCount_ = 0;
    uint32_t lastClaim_ = 0;
    std::vector<std::unique_ptr<NodeBlock>> blocks_;
    // A heap with the lowest slot on top, so that a crowd made after another has gone lies in order
    // in memory again. Each has the generation that it will be given.
    std::vector<NodeId> free_;
    std::vector<Branch> branches_;
    std::vector<BranchId> freeBranches_;
    SlotPool<RenderData> renderData_;
    std::vector<Assembler*> kinds_;  // the plain one first
    RadixSorter sorter_;
    std::vector<Slot> scratch_;  // always with room for every slot
};

}  // namespace quadrille
