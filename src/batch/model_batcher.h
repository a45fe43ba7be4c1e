// Gives each drawn node its cells in the pages, cuts the pages into models, and keeps the vertices
// up to date. A cell is four vertices. Vertices are rewritten only when their node has changed or
// another node has taken the cell, so packing an unchanged order again uploads nothing.
#pragma once

#include <memory>
#include <vector>

#include "assembler/assembler.h"
#include "batch/mesh_buffer.h"
#include "forward/model.h"

namespace quadrille {

namespace stream {
inline constexpr uint8_t kPositions = 1;
inline constexpr uint8_t kStyles = 2;
inline constexpr uint8_t kBoth = kPositions | kStyles;
}  // namespace stream

class ModelBatcher {
public:
    ModelBatcher(gfx::Device& device, NodeStore& nodes);

    // Packing, needed only when the order or the state of the commands has changed.
    void begin();
    void addQuads(std::span<const Slot> slots, const Assembler& assembler, BlendMode blend);
    void addTriangles(Slot slot, const Assembler& assembler, BlendMode blend);
    void end();

    // Marks streams of a node's cell as out of date. A cell that is kNoCell is ignored, and one
    // that the node has since lost costs a needless rewrite at worst.
    void touch(uint32_t cell, uint8_t streams) {
        if (cell < stale_.size()) stale_[cell] |= streams;
    }
    // Points a node at its new image if its model binds that already. Otherwise pack again.
    bool switchImage(Slot slot);

    // Rewrites what is out of date, and uploads it.
    void fillBuffers();

    const RenderScene& scene() const { return scene_; }
    uint32_t quadCount() const { return quadCount_; }

private:
    // Cells that one assembler fills: a run of quads, or one node's triangles. Never across pages.
    struct Segment {
        const Assembler* assembler;
        uint32_t first;
        uint32_t end;
        bool quads;
    };

    static constexpr uint8_t kUnbound = 0xFF;

    MeshBuffer& page() { return *pages_[pageCount_ - 1]; }
    uint32_t nextCell() { return (pageCount_ - 1) * kQuadsPerPage + page().usedCells(); }
    void makeRoom(uint32_t cells, gfx::ImageId image, BlendMode blend);
    void openPage();
    uint8_t bind(gfx::ImageId image);
    void occupy(uint32_t cell, Slot slot, uint8_t unit);
    void flush();
    void fill(const Segment& segment, uint32_t first, uint32_t end, uint8_t streams);

    gfx::Device& device_;
    NodeStore& nodes_;
    QuadBuffer quads_;
    std::vector<std::unique_ptr<MeshBuffer>> pages_;
    uint32_t pageCount_ = 0;  // in use
    std::vector<Segment> segments_;
    RenderScene scene_;
    std::vector<uint32_t> modelEnds_;  // the cell after each model's last
    uint32_t quadCount_ = 0;

    // By cell, numbered across all pages.
    std::vector<Slot> occupants_;
    std::vector<uint8_t> units_;
    std::vector<uint8_t> stale_;
    uint32_t cellsInUse_ = 0;

    // The model being gathered.
    Material material_;
    uint32_t firstIndex_ = 0;
    std::vector<uint8_t> unitOfImage_;  // by image slot
};

}  // namespace quadrille
