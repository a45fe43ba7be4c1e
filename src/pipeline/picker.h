// Offers the nodes under one point of one view, topmost first. It reads the models that the view
// would draw, backwards, so it cannot disagree with them about order. Clips are left to the filter.
#pragma once

#include "forward/draw_item.h"
#include "pipeline/layer_set.h"
#include "scene/camera.h"
#include "scene/world_cache.h"

namespace quadrille {

class PickFilter {
public:
    virtual ~PickFilter() = default;
    // True ends the search. It must not change the scene.
    virtual bool accepts(Slot slot) = 0;
};

struct Picker {
    struct MeshHit {
        float depth;
        Slot slot;
    };

    // Whether the filter accepted one.
    bool search(Layer& scene);

    const Stores stores;
    const LayerSet& layers;
    const Camera& camera;
    const View& view;  // whose pixels are the target's units
    const glm::dvec2 point;
    PickFilter& filter;
    WorldCache& worlds;
    // Of the run of meshes that is being searched, which sort among each other.
    std::vector<MeshHit>& meshHits;

private:
    bool search(Layer& layer, const Model& model, const Placement& space);
    bool searchCells(Layer& layer, const Model& model, const Placement& space);
    void gatherMeshes(const Model& model, const Placement& space);
    bool offerMeshes();
    bool isUnderPoint(Slot slot) const;
};

}  // namespace quadrille
