// An assembler knows one kind of geometry. It is called with runs of nodes, never node by node, and
// writes only into the spans that it is given.
#pragma once

#include <span>

#include "assembler/placement.h"
#include "material/frame_store.h"

namespace quadrille {

// Neighbouring cells to fill: a quad for each node, or one mesh of one node.
struct CellRun {
    std::span<const Slot> slots;
    const uint8_t* units;  // the texture unit of each node
    uint32_t mesh;
};

class Assembler {
public:
    Assembler(NodeStore& nodes, const FrameStore& frames) : nodes_(nodes), frames_(frames) {}
    virtual ~Assembler() = default;

    // Rebuilds the geometry of nodes in their own space, after their content has changed.
    virtual void updateRenderData(std::span<const Slot> slots) = 0;

    // Each fills one stream with the vertices of the run, in order.
    virtual void fillBuffers(const CellRun& run, std::span<MeshPoint> out) const = 0;
    virtual void fillBuffers(const CellRun& run, std::span<VertexStyle> out) const = 0;

protected:
    NodeStore& nodes_;
    const FrameStore& frames_;
};

}  // namespace quadrille
