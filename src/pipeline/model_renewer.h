// Gives the models that have no records their nodes' present state, and lists the images that a
// layer's models sample. Each model is a draw or the edge of a group, so it runs on every frame.
#pragma once

#include "pipeline/layer_set.h"

namespace quadrille {

class ModelRenewer {
public:
    ModelRenewer(const ModelStep& step, LayerSet& layers, TiltTable& tilts)
        : step_(step), nodes_(step.stores.nodes), layers_(layers), tilts_(tilts) {}

    // After any change to the layer.
    void renewInstances(Layer& layer);
    void renewModels(Layer& layer, Surface& surface);

private:
    bool moveInstances(Layer& layer);
    bool moveCrowd(std::span<const Slot> crowd, MeshPlace* place, glm::vec4 sphere,
                   bool isMirrored);
    void listInstances(Layer& layer);
    void renewPose(Model& model);
    void noteMaterial(Layer& layer, MaterialId id, uint32_t mask, Surface& surface);
    void renewPicture(Layer& layer, Model& model, Surface& surface);
    void renewClip(Model& model);
    void renewSlice(Model& model);
    void askKind(Model& model);

    const ModelStep step_;
    NodeStore& nodes_;
    LayerSet& layers_;
    TiltTable& tilts_;
    std::vector<size_t> instanceEnds_;
};

}  // namespace quadrille
