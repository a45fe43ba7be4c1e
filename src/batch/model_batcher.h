// Gives each drawn node its cells in the pages, and cuts the pages into models. A cell is written
// again only when its node has changed or another has taken it, so packing an unchanged order
// uploads nothing.
#pragma once

#include "batch/cell_table.h"
#include "batch/clip_table.h"
#include "forward/model.h"
#include "scene/stores.h"

namespace quadrille {

// What must be equal for cells to share a model.
struct BatchState {
    BlendMode blend = BlendMode::Normal;
    uint32_t mask = 1;
    MaterialId material;  // or one that draws like it
    const gfx::NamedFormat* format = nullptr;
    bool isTiles = false;

    // These may differ.
    uint32_t clip = ClipTable::kNone;
    uint32_t tilt = 0;  // a cell has at most one of these two, and so has a model
    bool adds = false;  // under normal blending; see kAddsBit
};

class ModelBatcher {
public:
    ModelBatcher(gfx::Device& device, const Stores& stores, QuadBuffer& quads);

    // Packing, needed only when the order or the state of the commands has changed.
    void begin(uint32_t nodeCount);
    void addQuads(std::span<const Slot> slots, BatchState state);
    void addTriangles(Slot slot, BatchState state);
    void addSource(Slot slot, BatchState state);
    // For a model that has no cells.
    void addModel(const Model& model);
    // Ends the model being gathered, and returns how many there are.
    uint32_t cut();
    void end();

    // After materials have changed: whether packing again would give the same models.
    bool stillMerges() const;

    StaleCells stale() { return cells_.stale(); }
    // Points a node at its new image if its model binds that already. Otherwise pack again.
    bool switchImage(Slot slot);

    // Writes what is stale.
    void fillBuffers();

    const CellTable& cells() const { return cells_; }
    ClipTable& clips() { return clips_; }
    RenderScene& scene() { return scene_; }
    bool bindsTargets() const { return bindsTargets_; }

private:
    static constexpr uint8_t kUnbound = 0xFF;

    // Two materials of one effect that met, and whether they were let into one model.
    struct Meeting {
        MaterialId first;
        MaterialId second;
        bool merged;
    };

    void addRun(std::span<const Slot> slots, const BatchState& state);
    void inheritUnits();
    bool merges(const BatchState& state);
    const Effect& effectOf(MaterialId material) const;
    MeshBuffer& page() { return *cells_.pages[cells_.pageCount - 1]; }
    uint32_t nextCell() { return (cells_.pageCount - 1) * kQuadsPerPage + page().usedCells(); }
    void makeRoom(uint32_t cells, gfx::ImageId image, const BatchState& state);
    void continueModel(uint32_t cells, gfx::ImageId image, const BatchState& state);
    void openPage();
    void closePage();
    uint32_t placeQuads(std::span<const Slot>& slots, uint8_t flags);
    uint8_t bind(gfx::ImageId image);
    bool leavesHole(uint32_t cell, uint32_t wantedCell);
    void occupy(uint32_t cell, Slot slot, uint32_t& cellOfNode, uint8_t unit);
    void growTable(uint32_t cells);
    void flush(ModelType type = ModelType::Cells);

    gfx::Device& device_;
    Stores stores_;
    NodeStore& nodes_;
    QuadBuffer& quads_;
    ClipTable clips_;
    CellTable cells_;
    RenderScene scene_;
    std::vector<uint32_t> modelEnds_;  // the cell after each model's last
    std::vector<Meeting> meetings_;
    bool bindsTargets_ = false;
    uint32_t firstModelOfPage_ = 0;
    uint32_t holeCount_ = 0;
    uint32_t holeLimit_ = 0;
    uint32_t removalCount_ = 0;

    // The model being gathered.
    DrawState draw_;
    BatchState state_;
    uint32_t imageLimit_ = gfx::kTextureUnits;
    uint32_t firstIndex_ = 0;
    uint32_t firstCell_ = 0;
    uint32_t quadCount_ = 0;
    std::vector<uint8_t> unitOfImage_;  // by image slot
};

}  // namespace quadrille
