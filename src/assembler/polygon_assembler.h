// Sprites whose frame was packed as a polygon. Drawing their rectangle would show the neighbours.
#pragma once

#include "assembler/assembler.h"

namespace quadrille {

class PolygonAssembler final : public Assembler {
public:
    using Assembler::Assembler;

    void updateRenderData(std::span<const Slot> slots) override;
    // One node to a call, as each has its own number of vertices.
    void fillBuffers(std::span<const Slot> slots, std::span<VertexPoint> out) const override;
    void fillBuffers(std::span<const Slot> slots, const uint8_t* units,
                     std::span<VertexStyle> out) const override;
};

}  // namespace quadrille
