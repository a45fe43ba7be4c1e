// Nodes with RenderData: shapes, nodes with an Assembler, and sprites whose frame was packed as a
// polygon, where drawing the rectangle would show the neighbours.
#pragma once

#include "assembler/cell_assembler.h"
#include "assembler/mesh_cutter.h"
#include "assembler/sprite_modes.h"

namespace quadrille {

class MeshAssembler final : public CellAssembler {
public:
    using CellAssembler::CellAssembler;

    // For all but shapes, before updateRenderData. The node's frame must be usable.
    MeshCutter::Result assemble(Slot slot);
    void updateRenderData(std::span<const Slot> slots) override;
    void fillBuffers(const CellRun& run, std::span<MeshPoint> out) const override;
    void fillBuffers(const CellRun& run, std::span<VertexStyle> out) const override;

private:
    MeshCutter cutter_;
    MeshMode polygons_;
};

}  // namespace quadrille
