// Step 1 of a frame. It turns dirty flags into transforms, colours and render data, at a cost that
// follows what changed, and tells each layer which later steps it needs.
#pragma once

#include "assembler/mesh_assembler.h"
#include "assembler/quad_assembler.h"
#include "assembler/source_assembler.h"
#include "pipeline/layer_set.h"

namespace quadrille {

class RenderFlow {
public:
    RenderFlow(const Stores& stores, LayerSet& layers, gfx::Device& device);

    // Once a frame, before the first update: for the assemblers that run on every one.
    void fillEachFrame();
    void update();
    // The layer, claimed and brought up to date first if this renderer does not hold it.
    Layer& acquire(BranchId id);
    // Puts the origin of a layer's cells at this point of its space.
    void moveOrigin(Layer& layer, glm::dvec2 origin);

    const CellAssembler& quads() const { return quads_; }
    const CellAssembler& meshes() const { return meshes_; }
    const CellAssembler& sources() const { return sources_; }

private:
    void markChangedFrames();
    Geometry updateAssembled(Layer& layer, Slot slot);
    void updateBlock(Slot base, uint32_t count);
    void updateRun(NodeBlock& b, Slot first, Slot end, uint8_t flags);
    void updateRareFlags(Layer& layer, NodeBlock& b, Slot slot, uint8_t flags);
    Geometry updateContent(Layer& layer, NodeBlock& b, Slot slot);
    const SpriteFrame* findFrame(NodeBlock& b, Slot slot);
    Geometry updateSprite(Layer& layer, NodeBlock& b, Slot slot);
    void updateBranches();
    void updateBranch(Branch& branch);

    NodeStore& nodes_;
    const FrameStore& frames_;
    LayerSet& layers_;
    gfx::Device& device_;
    QuadAssembler quads_;
    MeshAssembler meshes_;
    SourceAssembler sources_;
    uint32_t frameRevision_;
    uint32_t writeCount_ = 0;

    // Scratch.
    std::vector<Slot> changedQuads_;
    std::vector<Slot> changedMeshes_;
    std::vector<BranchId> changedBranches_;
    std::vector<BranchId> unsortedBranches_;
    std::vector<BranchId> branchStack_;
    RadixSorter sorter_;
};

}  // namespace quadrille
