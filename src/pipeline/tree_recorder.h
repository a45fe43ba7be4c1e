// Walks a subtree in tree order, adds a command for each run of shown nodes, and sorts them.
#pragma once

#include "pipeline/layer_set.h"
#include "queue/group_command_manager.h"

namespace quadrille {

class TreeRecorder {
public:
    TreeRecorder(NodeStore& nodes, const LayerSet& layers, ClipTable& clips, gfx::Device& device)
        : nodes_(nodes), layers_(layers), clips_(clips), device_(device) {}

    // The commands last until the next call. The second is for a node whose parent is shown.
    GroupCommandManager& recordAll(Layer& layer);
    GroupCommandManager& recordSubtree(Layer& layer, Slot root);

private:
    // A node that the walk is part of the way through.
    struct Visit {
        Slot node;
        Inherited inherited;
        uint32_t next = 0;  // in its children
        bool emitted = false;
        bool opensGroup = false;
    };

    void start(Layer& layer);
    GroupCommandManager& finish();
    void enter(Slot slot, Inherited inherited);
    bool openGroup(Slot slot, Inherited& inherited);
    void emitNode(Slot slot, const Inherited& inherited);
    void emitSlices(Slot slot, const Inherited& inherited);
    void emitPlainQuads(Visit& visit, std::span<const Slot> children);

    NodeStore& nodes_;
    const LayerSet& layers_;
    ClipTable& clips_;
    gfx::Device& device_;
    Layer* layer_ = nullptr;
    bool isStencil_ = false;
    GroupCommandManager commands_;
    std::vector<Visit> visits_;
};

}  // namespace quadrille
