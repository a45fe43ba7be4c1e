// Step 3 of a frame: tells the kinds and the quad sources in a layer what the views see of it, so
// that they make only what is needed. It is the one step in which a frame may ask the host for
// anything. It passes over the chunks for which the answer cannot have changed.
#pragma once

#include "assembler/update_step.h"
#include "pipeline/layer.h"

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

// Where a layer lies, as the views see it.
struct LayerView {
    std::span<const Sight> sights;
    Affine placement{1.0};  // from its records to the space of the sights
    Focus focus;            // in the space of its records
    bool isFlat = true;
    bool isIsolated = false;
    bool isShared = false;  // as in PrepareStep
};

class LayerPreparer {
public:
    LayerPreparer(UpdateStep& update, RecordStore& records, gfx::Device& device)
        : stores_(update.stores),
          nodes_(stores_.nodes),
          update_(update),
          records_(records),
          device_(device) {}

    void prepare(Layer& layer, const LayerView& view, Surface& surface);

private:
    // Brings `layer.seen` up to date, and returns the first level of Prepares that must hear of it.
    Prepares look(Layer& layer, const LayerView& view);
    void refreshSource(Layer& layer, ShownNode source, bool isShared);

    const Stores stores_;
    NodeStore& nodes_;
    UpdateStep& update_;
    RecordStore& records_;
    gfx::Device& device_;
    std::vector<Sight> sights_;
    std::vector<Box> areas_;
};

}  // namespace quadrille
