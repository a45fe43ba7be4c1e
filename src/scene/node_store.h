// Every node on the page, and the tree that joins them. Structure changes only through this class;
// properties are written straight into the columns. Nothing here recurses.
#pragma once

#include <glm/mat3x2.hpp>
#include <memory>
#include <vector>

#include "core/radix_sort.h"
#include "core/slot_pool.h"
#include "core/status.h"
#include "scene/node_block.h"

namespace quadrille {

inline constexpr uint32_t kMaxNodes = 2'000'000;

using NodeId = Handle<struct NodeTag>;

// What a node needs only once it has children. Leaves, which most nodes are, keep no world
// transform or colour: theirs come from the parent's as their vertices are written.
struct Branch {
    glm::dmat3x2 world{1.0};
    simd::F32x4 worldColor{1, 1, 1, 1};  // not premultiplied

    Slot node = kNoSlot;
    uint32_t depth = 0;          // valid inside a scene
    std::vector<Slot> children;  // in the order added, with kNoSlot where one was removed
    uint32_t holes = 0;
    bool layered = false;      // some child may have a local z
    std::vector<Slot> sorted;  // the children by local z, if `layered` and not `unsorted`
    uint32_t behind = 0;       // how many of those draw before the node itself
    bool unsorted = false;
    bool restructured = false;  // on a scene's root: its commands are out of date
    uint8_t pending = 0;        // dirty flags that have yet to reach the children
    // If the children are leaves in consecutive cells, the first cell, as of one packing.
    uint32_t runCell = kNoCell;
    uint32_t runPacking = 0;

    std::span<const Slot> drawOrder() const { return layered ? sorted : children; }
};

class NodeStore {
public:
    explicit NodeStore(uint32_t limit = kMaxNodes);

    // Returns the null handle at the limit.
    NodeId create();
    // Makes a new node the root of a scene, for a Renderer to draw.
    void makeScene(NodeId root);
    bool isScene(Slot slot) const;

    // Makes `child` the last added of `parent`, taking it from any parent it had.
    Status attach(NodeId child, NodeId parent);
    Status detach(NodeId child);
    // Destroys the node and its descendants.
    Status destroy(NodeId node);

    bool alive(NodeId node) const {
        return node && node.slot() < slotCount_ &&
               block(node.slot()).generation[node.slot()] == node.generation();
    }
    uint32_t liveCount() const { return slotCount_ - static_cast<uint32_t>(free_.size()); }
    // Goes up whenever a node leaves its parent.
    uint32_t removalCount() const { return removalCount_; }
    // Every slot below this has been used. Free ones belong to no scene.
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
    // kNoSlot for a node with no parent.
    Slot parentOf(Slot slot) const { return branches_[block(slot).parent[slot]].node; }

    // Brings `sorted` and `behind` up to date, and says whether that changed them.
    bool sortChildren(Branch& branch);

    // Made on first use, and freed with the node.
    RenderData& editRenderData(Slot slot);
    const RenderData& renderData(Slot slot) const {
        return renderData_[block(slot).renderData[slot]];
    }

private:
    BranchId ensureBranch(Slot slot);
    bool isAncestor(Slot ancestor, Slot slot) const;
    void link(Slot child, BranchId parent);
    void unlink(Slot child);
    void closeHoles(Branch& branch);
    void markRestructured(Branch& branch);
    void moveToScene(Slot root, BranchId scene);
    void release(Slot slot);
    template <class Visit>
    void walk(Slot root, Visit visit);

    uint32_t limit_;
    uint32_t slotCount_ = 0;
    uint32_t removalCount_ = 0;
    std::vector<std::unique_ptr<NodeBlock>> blocks_;
    // A heap with the lowest slot on top, so that a crowd made after another has gone lies in order
    // in memory again. Each has the generation that it will be given.
    std::vector<NodeId> free_;
    std::vector<Branch> branches_;
    std::vector<BranchId> freeBranches_;
    SlotPool<RenderData> renderData_;
    RadixSorter sorter_;
    std::vector<Slot> scratch_;
};

}  // namespace quadrille
