// Writes the triangles of one node, in its own space. A streak is a builder.
// Moving, turning or fading the node calls none of this.
#pragma once

#include "assembler/vertex_data.h"
#include "scene/node_math.h"

namespace quadrille {

struct AssembledNode {
    const NodeStore& nodes;
    Slot slot;
    const FrameLayout& frame;

    // From the anchor and the size.
    Rect rect() const { return spriteRect(nodes.block(slot), slot, frame); }
};

class VertexBuilder {
public:
    virtual ~VertexBuilder() = default;

    // When the node's content is marked dirty.
    virtual void updateRenderData(const AssembledNode& node, VertexData& data) = 0;

    // If so, the two below are called while the node is in a scene.
    virtual bool runsEachFrame() const { return false; }
    // On every frame, after any update. Returns whether it changed `data`.
    virtual bool fillBuffers(const AssembledNode&, VertexData&) { return false; }
    virtual void advance(const AssembledNode&, double /*seconds*/) {}
};

}  // namespace quadrille
