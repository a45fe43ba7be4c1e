// Step 2 of a frame: walks a scene in tree order, and pushes a command for each run of drawn nodes.
#pragma once

#include <vector>

#include "queue/render_queue.h"
#include "scene/node_store.h"

namespace quadrille {

class TreeRecorder {
public:
    TreeRecorder(NodeStore& nodes, RenderQueue& queue) : nodes_(nodes), queue_(queue) {}

    void record(Slot root);

private:
    // A node that the walk is part of the way through.
    struct Visit {
        Slot node;
        double globalZ;
        uint32_t next = 0;  // in its children
        bool emitted = false;
    };

    void enter(Slot slot, double inheritedZ);
    void emit(std::span<const Slot> slots, Traits traits, double globalZ);
    uint32_t emitPlainQuads(std::span<const Slot> children, uint32_t next, double globalZ);

    NodeStore& nodes_;
    RenderQueue& queue_;
    std::vector<Visit> visits_;
};

}  // namespace quadrille
