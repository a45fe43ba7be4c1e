// Plain sprites: four vertices each, in the order top left, top right, bottom left, bottom right.
#pragma once

#include "assembler/cell_assembler.h"

namespace quadrille {

class QuadAssembler final : public CellAssembler {
public:
    using CellAssembler::CellAssembler;

    void updateRenderData(std::span<const Slot> slots) override;
    void fillBuffers(const CellRun& run, std::span<MeshPoint> out) const override;
    void fillBuffers(const CellRun& run, std::span<VertexStyle> out) const override;
};

}  // namespace quadrille
