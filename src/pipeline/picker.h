// Offers the nodes under one point of one view, topmost first. It reads the models that the view
// would draw, backwards, so it cannot disagree with them about order. Clips are left to NodePicker.
#pragma once

#include "batch/chunk.h"
#include "forward/draw_item.h"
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
    bool search(const RenderScene& scene);

    const Stores stores;
    const RecordStore& records;
    const Camera& camera;
    const View& view;  // whose pixels are the target's units
    const glm::dvec2 point;
    PickFilter& filter;
    WorldCache& worlds;
    // Of the run of meshes that is being searched, which sort among each other.
    std::vector<MeshHit>& meshHits;

private:
    bool search(const Model& model, const Placement& space);
    bool searchSpan(EntrySpan& span, const Placement& space);
    void gatherMeshes(const Model& model, const Placement& space);
    bool offerMeshes();
    bool isUnderPoint(Slot slot) const;
};

}  // namespace quadrille
