// Where every node on the page is kept: its slot in a block of columns, and what only some nodes
// have. It knows nothing of the tree. Properties are written straight into the columns.
#pragma once

#include <memory>
#include <vector>

#include "core/slot_pool.h"
#include "scene/node_block.h"
#include "scene/quad_source.h"
#include "scene/slot_allocator.h"

namespace quadrille {

inline constexpr uint32_t kMaxNodes = 2'090'000;
// Keeps ids below 2^30, which JavaScript engines hold without boxing. Generations may wrap, as a
// wrapper forgets its id when its node is destroyed.
inline constexpr uint32_t kNodeGenerations = (1U << (30 - kSlotBits)) - 1;

template <class Data>
class AssemblerOf;

class NodeColumns {
public:
    bool alive(NodeId node) const {
        return node && node.slot() < slots_.end() &&
               block(node.slot()).generation[node.slot()] == node.generation();
    }
    uint32_t liveCount() const { return slots_.liveCount(); }
    uint32_t freedCount() const { return freedCount_; }  // ever
    // Every slot below this has been used. Free ones belong to no layer.
    uint32_t slotCount() const { return slots_.end(); }

    NodeBlock& block(Slot slot) { return *blocks_[slot >> kBlockShift]; }
    const NodeBlock& block(Slot slot) const { return *blocks_[slot >> kBlockShift]; }
    // For hot loops, which would otherwise load the table's address again after every store.
    // It lasts until the next node is made.
    struct Blocks {
        const std::unique_ptr<NodeBlock>* table;
        NodeBlock& operator[](Slot slot) const { return *table[slot >> kBlockShift]; }
    };
    Blocks blocks() const { return {blocks_.data()}; }

    void markDirty(Slot slot, DirtyFlags flags) {
        block(slot).dirty[slot] |= flags;
        noteWrites();
    }
    // For whoever sets flags directly. Until this is called, a frame need not look for them.
    void noteWrites() { ++writeCount_; }
    uint32_t writeCount() const { return writeCount_; }

    // Each edit makes what it returns on first use, and that is freed with the node.
    RenderData& editRenderData(Slot slot);
    const RenderData& renderData(Slot slot) const {
        return renderData_[block(slot).renderData[slot]];
    }
    // Their addresses last as long as the store. Whoever writes to one sets the flags.
    Depth& editDepth(Slot slot) { return editIn(block(slot).depths, slot); }
    glm::dvec2& editPivot(Slot slot) { return editIn(block(slot).pivots, slot); }
    Clock& editClock(Slot slot) {
        hasClocks_ = true;
        return editIn(block(slot).clocks, slot);
    }
    bool hasClocks() const { return hasClocks_; }
    // A node without one is picked where it draws.
    NodeInput& editInput(Slot slot);
    const NodeInput* inputOf(Slot slot) const {
        return block(slot).inputs ? inputs_.find((*block(slot).inputs)[slot]) : nullptr;
    }
    SlotPool<NodeInput>& inputs() { return inputs_; }
    void setHitArea(Slot slot, HitArea area);
    // The nodes whose hit areas are in no index, or have moved since. Some may have none now.
    std::span<const Slot> looseAreas() const { return looseAreas_; }
    // For nodes [first, end) of one block, which have moved. It never allocates.
    void loosenAreas(Slot first, Slot end);
    // Drops those that are no longer loose from the list.
    void relistLooseAreas();
    // The node's attributes start again from zero.
    void setMaterial(Slot slot, MaterialId material);

    // What a node's kind, an AssemblerOf<T>, keeps for it. edit() also marks the node as changed.
    template <class T>
    T& data(Slot slot) {
        NodeBlock& b = block(slot);
        return static_cast<AssemblerOf<T>*>(b.kind[slot])->dataAt(b.kindData[slot]);
    }
    template <class T>
    const T& data(Slot slot) const {
        return const_cast<NodeColumns*>(this)->data<T>(slot);
    }
    template <class T>
    T& edit(Slot slot) {
        markDirty(slot, dirty::kContent);
        return data<T>(slot);
    }
    QuadSource& sourceOf(Slot slot) const {
        return *block(slot).kind[slot]->sourceAt(block(slot).kindData[slot]);
    }

protected:
    // Whether the next node will need a new block.
    bool isFull() const { return !slots_.hasFree() && slots_.end() % kBlockSize == 0; }
    NodeId takeSlot(Assembler& kind);
    // It never allocates.
    void freeSlot(Slot slot);

private:
    template <class T>
    static T& editIn(std::unique_ptr<Column<T>>& column, Slot slot) {
        if (!column) column = std::make_unique<Column<T>>();
        return (*column)[slot];
    }

    std::vector<std::unique_ptr<NodeBlock>> blocks_;
    SlotAllocator slots_;
    uint32_t writeCount_ = 0;
    uint32_t freedCount_ = 0;
    bool hasClocks_ = false;
    SlotPool<RenderData> renderData_;
    SlotPool<NodeInput> inputs_;
    std::vector<Slot> looseAreas_;  // with room for every input
};

}  // namespace quadrille
