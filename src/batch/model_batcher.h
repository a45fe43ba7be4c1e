// Gives each drawn node its cells in the pages, and cuts the pages into models. A cell is written
// again only when its node has changed or another has taken it, so packing an unchanged order
// uploads nothing.
#pragma once

#include "batch/cell_table.h"
#include "forward/model.h"

namespace quadrille {

class ModelBatcher {
public:
    ModelBatcher(gfx::Device& device, NodeStore& nodes);

    // Packing, needed only when the order or the state of the commands has changed.
    void begin(uint32_t nodeCount);
    void addQuads(std::span<const Slot> slots, const Assembler& assembler, BlendMode blend);
    void addTriangles(Slot slot, const Assembler& assembler, BlendMode blend);
    void end();

    StaleCells stale() { return cells_.stale(); }
    // Points a node at its new image if its model binds that already. Otherwise pack again.
    bool switchImage(Slot slot);

    // Writes what is stale.
    void fillBuffers();

    const RenderScene& scene() const { return scene_; }
    uint32_t quadCount() const { return quadCount_; }

private:
    static constexpr uint8_t kUnbound = 0xFF;

    MeshBuffer& page() { return *cells_.pages[cells_.pageCount - 1]; }
    uint32_t nextCell() { return (cells_.pageCount - 1) * kQuadsPerPage + page().usedCells(); }
    void makeRoom(uint32_t cells, gfx::ImageId image, BlendMode blend);
    void openPage();
    uint32_t placeQuads(std::span<const Slot>& slots);
    uint8_t bind(gfx::ImageId image);
    bool leavesHole(uint32_t cell, uint32_t wantedCell);
    void occupy(uint32_t cell, Slot slot, uint32_t& cellOfNode, uint8_t unit);
    void flush();

    gfx::Device& device_;
    NodeStore& nodes_;
    QuadBuffer quads_;
    gfx::VertexUploader uploader_;
    CellTable cells_;
    RenderScene scene_;
    std::vector<uint32_t> modelEnds_;  // the cell after each model's last
    uint32_t quadCount_ = 0;
    uint32_t holeCount_ = 0;
    uint32_t holeLimit_ = 0;
    uint32_t removalCount_ = 0;

    // The model being gathered.
    Material material_;
    uint32_t firstIndex_ = 0;
    std::vector<uint8_t> unitOfImage_;  // by image slot
};

}  // namespace quadrille
