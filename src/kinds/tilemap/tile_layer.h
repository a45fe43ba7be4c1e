// One layer's tiles. Only the chunks that some view sees become quads, so a frame costs the same
// whatever the size of the map. They are listed in Tiled's own order across chunks, since tiles
// that overhang would otherwise cover each other wrongly where chunks meet.
#pragma once

#include <memory>

#include "core/radix_sort.h"
#include "kinds/tilemap/tile_chunks.h"
#include "kinds/tilemap/tile_set.h"
#include "scene/quad_source.h"

namespace quadrille {

class TileLayer final : public QuadSource {
public:
    explicit TileLayer(std::shared_ptr<const TileSet> tiles)
        : tiles_(std::move(tiles)), grid_(tiles_->grid()) {}

    // Makes it an image layer: one tile at the grid's origin, repeated without end along these
    // axes.
    void repeat(uint32_t gid, glm::bvec2 axes);
    uint32_t get(glm::ivec2 cell) const { return chunks_.get(cell); }
    // False, and nothing is set, if the map has no such tile.
    bool set(glm::ivec2 cell, uint32_t gid);

    bool hasTiles() const override { return true; }
    bool interlocks() const override { return !tiles_->grid().is(Orientation::Orthogonal); }
    float density() const override { return tiles_->density(); }
    uint32_t advance(const SourceNode&, double seconds) override {
        time_ += seconds;
        return 0;
    }
    Change refresh(const SourceNode& node, std::span<const Box> areas) override;
    bool isStale() const override { return isUnchecked_ || time_ >= nextChange_; }
    Box bounds(const SourceNode& node) const override;
    uint32_t count() const override { return static_cast<uint32_t>(order_.size()); }
    std::span<const uint32_t> repainted() const override { return repainted_; }
    QuadPicture pictureOf(uint32_t tile) const override {
        return quads_[order_[tile]].shown->picture;
    }
    void place(const SourceNode& node, QuadPlaces out) const override;

private:
    struct Quad {
        glm::ivec2 cell;
        uint32_t gid;
        const TileSet::Tile* shown;
    };

    // From the unit square of its picture to the layer's space.
    Affine placementOf(const Quad& quad) const;
    void widenReach(const TileSet::Tile& tile, uint32_t gid);
    CellRange windowFor(const Box& area) const;
    bool holds(std::span<const Box> areas) const;
    void gather(std::span<const Box> areas);
    void gatherWindow(size_t index);
    Change animate();

    std::shared_ptr<const TileSet> tiles_;
    TileGrid grid_;
    TileChunks chunks_;
    glm::bvec2 repeats_{false};
    Box reach_;  // of any of its tiles, from the top left of the cell's box
    uint32_t lastSet_ = 0;
    const TileSet::Tile* lastTile_ = nullptr;  // of that gid
    mutable std::optional<Box> bounds_;

    std::vector<CellRange> windows_;  // whose tiles are the quads
    std::vector<Quad> quads_;
    std::vector<uint32_t> order_;
    RadixSorter sorter_;
    bool isUnchecked_ = false;  // a tile has been set since the last refresh
    bool isEdited_ = false;     // and it lies among those that are drawn
    bool isUsable_ = true;
    uint32_t frameRevision_ = 0;

    double time_ = 0;
    double nextChange_ = Box::kFar;
    std::vector<uint32_t> animated_;  // places in the order
    std::vector<uint32_t> repainted_;
};

}  // namespace quadrille
