// Plain sprites: four vertices each, in the order top left, top right, bottom left, bottom right.
#pragma once

#include "assembler/assembler.h"

namespace quadrille {

class QuadAssembler final : public Assembler {
public:
    using Assembler::Assembler;

    void updateRenderData(std::span<const Slot> slots) override;
    void fillBuffers(std::span<const Slot> slots, std::span<VertexPoint> out) const override;
    void fillBuffers(std::span<const Slot> slots, const uint8_t* units,
                     std::span<VertexStyle> out) const override;
};

}  // namespace quadrille
