// Step 1 of a frame. It turns dirty flags into transforms, colours and render data, at a cost that
// follows what changed, and notes in each layer's journal what the later steps must do.
#pragma once

#include "assembler/update_step.h"
#include "pipeline/layer_set.h"

namespace quadrille {

class RenderFlow {
public:
    RenderFlow(UpdateStep& step, LayerSet& layers, RecordStore& records, ClipTable& clips);

    // Once a frame, before the update: runs what kinds do on every one.
    void start(const StartStep& step);
    // A layer that is claimed later in the frame needs one more.
    void update();
    // Puts the origin of a layer's records at this point of its space.
    void moveOrigin(Layer& layer, glm::dvec2 origin);

private:
    void markChangedFrames();
    void updateRun(NodeRun run, DirtyFlags flags);
    void updateLeafRun(NodeRun run, DirtyFlags flags, Journal& journal);
    void updateInLayer(NodeRun run, DirtyFlags flags);
    void outdatePictures(NodeRun run, DirtyFlags flags);
    void updateContent(NodeRun run, Journal& journal);
    void updateTraits(NodeBlock& b, Slot slot, Journal& journal);
    void updateOrder(NodeRun run, Journal& journal);
    void markRun(NodeRun run, DirtyFlags flags, bool hasRecords, Journal& journal);
    void updateBranches();
    void updateBranch(BranchId id);
    void passDown(Branch& branch, DirtyFlags flags, Journal& journal);

    NodeStore& nodes_;
    const FrameStore& frames_;
    UpdateStep& step_;
    LayerSet& layers_;
    RecordStore& records_;
    ClipTable& clips_;
    uint32_t frameRevision_;
    uint32_t writeCount_ = 0;

    // Scratch.
    std::vector<BranchId> changedBranches_;
    std::vector<BranchId> branchStack_;
    RadixSorter sorter_;
};

}  // namespace quadrille
