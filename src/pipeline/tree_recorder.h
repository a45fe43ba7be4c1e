// Step 2 of a frame: walks a layer in tree order, and adds a command for each run of drawn nodes.
#pragma once

#include "pipeline/render_flow.h"

namespace quadrille {

class TreeRecorder {
public:
    TreeRecorder(NodeStore& nodes, RenderFlow& flow, gfx::Device& device)
        : nodes_(nodes), flow_(flow), device_(device) {}

    // Also records each batch in it that is new, or that now inherits something else.
    void record(Layer& layer);

private:
    // A node that the walk is part of the way through.
    struct Visit {
        Layer* layer;  // that of its children
        Slot node;
        Inherited inherited;
        uint32_t next = 0;  // in its children
        bool emitted = false;
        uint32_t groups = 0;  // that it has opened, in the layer that it is in
    };

    void open(Layer& layer);
    void enter(Layer& layer, Slot slot, Inherited inherited);
    void enterBatch(Layer& outer, BranchId id, Inherited inherited, uint32_t groups);
    uint32_t openGroups(Layer& layer, Slot slot, Inherited inherited);
    void leave(const Visit& visit);
    void emit(Layer& layer, std::span<const Slot> slots, Geometry geometry, BlendMode blend,
              Inherited inherited);
    static void emitSlices(Layer& outer, const Layer& batch, Slot node);
    void emitPlainQuads(Visit& visit, std::span<const Slot> children);

    NodeStore& nodes_;
    RenderFlow& flow_;
    gfx::Device& device_;
    std::vector<Visit> visits_;
};

}  // namespace quadrille
