// The geometry of one node, in its own space. The modes of a sprite are assemblers, and users write
// others. Moving, turning or fading the node calls none of this.
#pragma once

#include <memory>

#include "scene/node_math.h"

namespace quadrille {

struct AssembledNode {
    const NodeStore& nodes;
    Slot slot;
    const FrameLayout& frame;

    // From the anchor and the size.
    Rect rect() const { return spriteRect(nodes.block(slot), slot, frame); }
};

class Assembler {
public:
    virtual ~Assembler() = default;

    // When the node's content is marked dirty. `data` holds what was last written.
    virtual void updateRenderData(const AssembledNode& node, VertexData& data) = 0;

    // If so, the two below are called while the node is in a scene.
    virtual bool runsEachFrame() const { return false; }
    // On every frame, after any update. Returns whether it changed `data`.
    virtual bool fillBuffers(const AssembledNode&, VertexData&) { return false; }
    virtual void advance(const AssembledNode&, double /*seconds*/) {}
};

// The node needs a frame to be drawn. With null, a sprite is a simple one again.
inline void setAssembler(NodeStore& nodes, Slot slot, std::shared_ptr<Assembler> assembler) {
    nodes.setEachFrame(slot, assembler && assembler->runsEachFrame());
    RenderData& data = nodes.editRenderData(slot);
    data.assembler = std::move(assembler);
    data.source = {};
    data.sourceIsFresh = false;
    data.extent.reset();
    nodes.markDirty(slot, dirty::kContent);
}

}  // namespace quadrille
