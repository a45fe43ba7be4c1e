// Records, prepares, packs and fills a scene or a target, with the batches and stencils that it
// uses. It leaves their models ready for any number of views, and skips whatever still holds.
#pragma once

#include "pipeline/command_survey.h"
#include "pipeline/layer_packer.h"
#include "pipeline/layer_preparer.h"
#include "pipeline/model_renewer.h"
#include "pipeline/tree_recorder.h"

namespace quadrille {

// Where in a layer the closest look is aimed, and how close it is.
struct Focus {
    glm::dvec2 point{};
    double scale = 1;  // pixels to a unit

    // The same look, in a space that `transform` places in this one.
    Focus within(const Affine& transform) const {
        return {apply(invert(transform).value_or(Affine(0.0)), point),
                scale * largestScale(transform)};
    }
};

// Ways to save draw calls. None changes the picture; the last is for views.
struct Batching {
    bool clips = true;
    bool additive = true;
    bool reorder = true;
};

// How a scene or a target is about to be seen, in the space of its root's children.
struct Viewing {
    Focus focus;
    std::span<const Sight> sights;
    bool isOpaque = false;  // whether all that it is drawn on starts so
    bool isFlat = true;
};

class LayerBuilder {
public:
    LayerBuilder(const Stores& stores, LayerSet& layers, RenderFlow& flow, gfx::Device& device,
                 Batching batching);

    // Fills in `root.surface` too.
    void build(Layer& root, const Viewing& viewing);

private:
    void record(Layer& root);
    void survey(Layer& root, const Viewing& viewing);
    void keepPrecise(Layer& layer, Focus focus);
    // `placement` takes the layer's cells to the space of the sights.
    void buildModels(Layer& layer, double scale, const Affine& placement, Surface& surface);
    void buildStencils(Layer& layer, double scale, const Affine& placement, Surface& surface);

    const Stores stores_;
    NodeStore& nodes_;
    LayerSet& layers_;
    RenderFlow& flow_;
    gfx::Device& device_;
    const Batching batching_;
    TreeRecorder recorder_;
    CommandSurvey survey_;
    LayerPreparer preparer_;
    LayerPacker packer_;
    ModelRenewer renewer_;
    std::span<const Sight> sights_;
    std::vector<double> oldSlices_;
};

}  // namespace quadrille
