// An assembler knows one kind of geometry. It is called with runs of nodes, never node by node, and
// writes only into the spans that it is given.
#pragma once

#include <span>

#include "assembler/placement.h"
#include "material/frame_store.h"

namespace quadrille {

class Assembler {
public:
    Assembler(NodeStore& nodes, const FrameStore& frames) : nodes_(nodes), frames_(frames) {}
    virtual ~Assembler() = default;

    // Rebuilds the geometry of nodes in their own space, after their content has changed.
    virtual void updateRenderData(std::span<const Slot> slots) = 0;

    // Each fills one stream with the nodes' vertices, in order. `units` has a unit for each node.
    virtual void fillBuffers(std::span<const Slot> slots, std::span<VertexPoint> out) const = 0;
    virtual void fillBuffers(std::span<const Slot> slots, const uint8_t* units,
                             std::span<VertexStyle> out) const = 0;

protected:
    // Copies vertices that lack only a colour and a texture unit, and adds those.
    static void writeStyles(std::span<const VertexStyle> from, uint32_t color, uint8_t unit,
                            VertexStyle* to) {
        const simd::U32x4 bits = styleBits(unit, color);
        for (const VertexStyle& style : from)
            simd::store(to++, simd::load<simd::U32x4>(&style) | bits);
    }

    NodeStore& nodes_;
    const FrameStore& frames_;
};

}  // namespace quadrille
