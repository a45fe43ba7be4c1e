// Takes a scene or a target, with the batches, stencils and masks that it uses, through steps 1 to
// 4 of a frame. It leaves their models ready for any number of views, and skips whatever still
// holds.
#pragma once

#include "pipeline/batching.h"
#include "pipeline/layer_orderer.h"
#include "pipeline/layer_packer.h"
#include "pipeline/layer_preparer.h"
#include "pipeline/model_renewer.h"
#include "pipeline/render_flow.h"

namespace quadrille {

// How a scene or a target is about to be seen, in the space of its root's children.
struct Viewing {
    Focus focus;
    std::span<const Sight> sights;
    bool isOpaque = false;  // whether all that it is drawn on starts so
    bool isFlat = true;
    bool isFinal = false;  // as in PrepareStep
};

class LayerBuilder {
public:
    LayerBuilder(const Stores& stores, LayerSet& layers, RecordStore& records, gfx::Device& device,
                 const Batching& batching);

    // Step 1, for all of the renderer's layers.
    void update(const StartStep& step);
    // The layer, claimed and taken through step 1 if this renderer does not hold it.
    Layer& acquire(BranchId id);
    // The other steps. It fills in `root.surface` too.
    void build(Layer& root, const Viewing& viewing);

    // Whether a built layer can leave an opaque target less so.
    bool mayErase(const Layer& root) const;
    // A built layer's commands with their groups, which last until the next build.
    GroupCommandManager& commandsOf(Layer& layer) { return recorder_.recordAll(layer); }

private:
    void order(Layer& layer);
    void orderBatches(Layer& root);
    void keepPrecise(Layer& layer, Focus focus);
    void keepBorrowedPrecise(Layer& layer, Focus focus, bool isShared);
    void buildModels(Layer& layer, const LayerView& view, bool isOpaque, Surface& surface);
    // The stencils and masks that its nodes use.
    void buildBorrowed(Layer& layer, const LayerView& view, Surface& surface);

    const Stores stores_;
    NodeStore& nodes_;
    LayerSet& layers_;
    gfx::Device& device_;
    const Batching batching_;
    ClipTable clips_;
    TiltTable tilts_;
    UpdateStep updateStep_;
    RenderFlow flow_;
    TreeRecorder recorder_;
    LayerOrderer orderer_;
    LayerPreparer preparer_;
    LayerPacker packer_;
    ModelRenewer renewer_;
    std::vector<BranchId> openMasks_;
};

}  // namespace quadrille
