// Tile maps, which move their layers by parallax, and the nodes that draw those layers' tiles.
#pragma once

#include "assembler/source_assembler.h"
#include "kinds/tilemap/tile_layer.h"

namespace quadrille {

struct TileMap {
    // It moves by this share of the way from the parallax origin to the middle of the view. The
    // move is a part of its position, and is kept in its anchor, for which a group has no use.
    struct Drifter {
        NodeId node;
        glm::dvec2 share{};
    };

    std::shared_ptr<const TileSet> tiles;
    glm::dvec2 parallaxOrigin{};
    std::vector<Drifter> drifters;
};

class TileMapAssembler final : public AssemblerOf<TileMap> {
public:
    // A share of zero ends the layer's parallax. Call it too when a layer has been destroyed.
    void setParallax(NodeStore& nodes, Slot map, NodeId layer, glm::dvec2 share);

    // Each map follows the first camera that sees it, or the middle of the target that it is in.
    void moveNodes(const StartStep& step) override;
};

class TileLayerAssembler final : public SourceAssembler<TileLayer> {
public:
    TileLayerAssembler() : SourceAssembler({.drawsForParent = true}) {}

    void updateRenderData(NodeRun run, UpdateStep& step) override {
        step.drawAll(run, Geometry::Source);
    }
};

}  // namespace quadrille
