// Step 1 of a frame. It turns dirty flags into transforms, colours and render data, at a cost that
// follows what changed, and tells each layer which later steps it needs.
#pragma once

#include "assembler/update_step.h"
#include "pipeline/layer_set.h"

namespace quadrille {

class RenderFlow {
public:
    RenderFlow(const Stores& stores, LayerSet& layers, gfx::Device& device);

    // Once a frame, before the first update: runs what kinds do on every one.
    void start(std::span<const Camera> cameras, glm::dvec2 screenSize);
    void update();
    // The layer, claimed and brought up to date first if this renderer does not hold it.
    Layer& acquire(BranchId id);
    // Puts the origin of a layer's cells at this point of its space.
    void moveOrigin(Layer& layer, glm::dvec2 origin);

private:
    void markChangedFrames();
    void updateBlock(Slot base, uint32_t count);
    void updateRun(NodeBlock& b, Slot first, Slot end, uint8_t flags);
    void updateRareFlags(Layer& layer, NodeBlock& b, Slot slot, uint8_t flags);
    void updateContent(NodeBlock& b, Slot first, Slot end);
    void applyUpdate(Layer& layer);
    void updateBranches();
    void updateBranch(Branch& branch);

    NodeStore& nodes_;
    const FrameStore& frames_;
    LayerSet& layers_;
    UpdateStep update_;
    uint32_t frameRevision_;
    uint32_t writeCount_ = 0;

    // Scratch.
    std::vector<BranchId> changedBranches_;
    std::vector<BranchId> unsortedBranches_;
    std::vector<BranchId> branchStack_;
    RadixSorter sorter_;
};

}  // namespace quadrille
