// Gives the models that have no cells their nodes' present state, and lists the images that a
// layer's models sample. There are few models, so it runs on every frame.
#pragma once

#include "pipeline/layer_set.h"

namespace quadrille {

class ModelRenewer {
public:
    ModelRenewer(const Stores& stores, LayerSet& layers, gfx::Device& device)
        : stores_(stores), nodes_(stores.nodes), layers_(layers), device_(device) {}

    void renewModels(Layer& layer, Surface& surface);

private:
    void noteMeshes(Layer& layer, const Model& model, Surface& surface);
    void noteMaterial(Layer& layer, MaterialId id, uint32_t mask, Surface& surface);
    void renewFilters(Layer& layer, Model& model, Surface& surface);
    void renewClip(Model& model);
    void askKind(Layer& layer, Model& model);

    const Stores stores_;
    NodeStore& nodes_;
    LayerSet& layers_;
    gfx::Device& device_;
};

}  // namespace quadrille
