// The layers that one renderer has claimed. A node's dirty flags are read by the renderer that
// holds its layer, and by no other. A layer that another renderer claims is dropped here.
#pragma once

#include "pipeline/layer.h"

namespace quadrille {

class LayerSet final : public Ownership {
public:
    LayerSet(const Stores& stores, uint32_t spritesPerChunk)
        : stores_(stores), nodes_(stores.nodes), spritesPerChunk_(spritesPerChunk) {}
    ~LayerSet() override;
    LayerSet(const LayerSet&) = delete;
    LayerSet& operator=(const LayerSet&) = delete;

    Layer* find(BranchId id) const { return id < byId_.size() ? byId_[id] : nullptr; }
    // Marks all of its nodes dirty, so an update must follow.
    Layer& claim(BranchId id);
    // Drops layers whose roots have been destroyed, have lost their role, or have been taken.
    void sweep();
    // Drops them all, after a frame that did not finish.
    void startAgain();

    bool holds(const Layer& layer) const {
        return nodes_.branch(layer.id).journal == &layer.journal;
    }
    bool owns(Slot slot) const override;
    bool draws(Slot slot) const override { return find(nodes_.block(slot).layer[slot]); }

    std::span<const std::unique_ptr<Layer>> all() const { return layers_; }
    // Each reading is later than the last.
    uint64_t now() { return ++clock_; }
    uint64_t lastDrop() const { return lastDrop_; }

private:
    Stores stores_;
    NodeStore& nodes_;
    const uint32_t spritesPerChunk_;
    std::vector<std::unique_ptr<Layer>> layers_;
    std::vector<Layer*> byId_;
    uint64_t clock_ = 0;
    uint64_t lastDrop_ = 0;
};

}  // namespace quadrille
