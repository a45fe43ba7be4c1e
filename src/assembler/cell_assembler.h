// Fills cells, for quads or for the meshes of RenderData. It is called with runs of nodes, never
// node by node, and writes only into the spans that it is given.
#pragma once

#include <span>

#include "assembler/placement.h"
#include "scene/stores.h"

namespace quadrille {

// Neighbouring cells to fill: a quad for each node, or one mesh of one node.
struct CellRun {
    std::span<const Slot> slots;
    const uint8_t* units;  // the texture unit of each node
    uint32_t mesh;
};

class CellAssembler {
public:
    explicit CellAssembler(const Stores& stores)
        : nodes_(stores.nodes), frames_(stores.frames), materials_(stores.materials) {}
    virtual ~CellAssembler() = default;

    // Sets the edges of nodes in their own space, after their content has changed.
    virtual void updateRenderData(std::span<const Slot> slots) = 0;

    // Each fills one stream with the vertices of the run, in order.
    virtual void fillBuffers(const CellRun& run, std::span<MeshPoint> out) const = 0;
    virtual void fillBuffers(const CellRun& run, std::span<VertexStyle> out) const = 0;

protected:
    NodeStore& nodes_;
    const FrameStore& frames_;
    const MaterialStore& materials_;
};

}  // namespace quadrille
