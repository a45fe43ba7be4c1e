// Tells the kinds and the quad sources in a layer what the views see of it, so that they make only
// what is needed. It is the one step in which a frame may ask the host for anything.
#pragma once

#include "pipeline/render_flow.h"

namespace quadrille {

class LayerPreparer {
public:
    LayerPreparer(const Stores& stores, RenderFlow& flow, gfx::Device& device)
        : stores_(stores), nodes_(stores.nodes), flow_(flow), device_(device) {}

    // `placement` takes the layer's cells to the space of the sights, and `scale` is the most
    // pixels to a unit of those cells.
    void prepare(Layer& layer, std::span<const Sight> sights, const Affine& placement, double scale,
                 Surface& surface);

private:
    void findSights(const Layer& layer, std::span<const Sight> sights, const Affine& placement);
    void refreshSources(Layer& layer);

    const Stores stores_;
    NodeStore& nodes_;
    RenderFlow& flow_;
    gfx::Device& device_;
    std::vector<Sight> sightsInCells_;
    std::vector<Box> areas_;
};

}  // namespace quadrille
