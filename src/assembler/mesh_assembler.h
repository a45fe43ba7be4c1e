// Nodes with RenderData: shapes, and sprites whose frame was packed as a polygon, where drawing the
// rectangle would show the neighbours.
#pragma once

#include "assembler/assembler.h"

namespace quadrille {

class MeshAssembler final : public Assembler {
public:
    using Assembler::Assembler;

    void updateRenderData(std::span<const Slot> slots) override;
    void fillBuffers(const CellRun& run, std::span<MeshPoint> out) const override;
    void fillBuffers(const CellRun& run, std::span<VertexStyle> out) const override;

private:
    void buildPolygon(Slot slot);
};

}  // namespace quadrille
