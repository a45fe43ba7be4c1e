// The first two steps of a frame, for one scene. update() turns dirty flags into world transforms,
// colours and render data, at a cost that follows what changed. record() lists the drawn nodes in
// tree order, and is needed only when update() says so.
#pragma once

#include <vector>

#include "assembler/polygon_assembler.h"
#include "assembler/quad_assembler.h"
#include "batch/model_batcher.h"
#include "pipeline/tree_recorder.h"

namespace quadrille {

// The earliest step that must run again. Each implies the ones before it in this list.
enum class Redo : uint8_t { Nothing, Fill, Pack, Record };

class RenderFlow {
public:
    RenderFlow(NodeStore& nodes, const FrameStore& frames, NodeId scene, ModelBatcher& batcher,
               RenderQueue& queue, gfx::Device& device);

    Redo update();
    void record() { recorder_.record(nodes_.branch(scene_).node); }

    const Assembler& assemblerFor(CommandType type) const;

private:
    void require(Redo redo) { redo_ = std::max(redo_, redo); }
    void markChangedFrames();
    void updateBlock(Slot base, uint32_t count);
    void updateRun(NodeBlock& b, Slot first, Slot end, uint8_t flags);
    void updateRareFlags(NodeBlock& b, Slot slot, uint8_t flags);
    Geometry updateContent(NodeBlock& b, Slot slot);
    void updateBranches();
    void updateBranch(Branch& branch);

    NodeStore& nodes_;
    const FrameStore& frames_;
    ModelBatcher& batcher_;
    gfx::Device& device_;
    BranchId scene_;
    QuadAssembler quads_;
    PolygonAssembler polygons_;
    TreeRecorder recorder_;
    uint32_t frameRevision_;
    Redo redo_ = Redo::Nothing;
    uint32_t packing_ = 1;  // goes up whenever cells or the tree may have changed

    // Scratch.
    std::vector<Slot> changedQuads_;
    std::vector<Slot> changedPolygons_;
    std::vector<BranchId> changedBranches_;
    std::vector<BranchId> unsortedBranches_;
    std::vector<BranchId> branchStack_;
    RadixSorter sorter_;
};

}  // namespace quadrille
