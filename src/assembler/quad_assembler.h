// Plain sprites: four vertices each, in the order top left, top right, bottom left, bottom right.
#pragma once

#include "assembler/assembler.h"

namespace quadrille {

class QuadAssembler final : public Assembler {
public:
    using Assembler::Assembler;

    void updateRenderData(std::span<const Slot> slots) override;
    void fillBuffers(const FillRequest& request) const override;

private:
    void fillPositions(std::span<const Slot> slots, VertexPosition* out) const;
};

}  // namespace quadrille
