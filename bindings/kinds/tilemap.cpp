// Tile maps and their layers. Tables arrive in the page's scratch memory.
#include <emscripten/bind.h>

#include "kinds/tilemap/tile_map_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

TileMap& mapOf(uint32_t node) {
    return page().nodes.data<TileMap>(slotOf(node));
}

TileLayer& layerOf(uint32_t node) {
    return TileLayerAssembler::of(page().nodes, slotOf(node));
}

// The scratch memory has the parallax origin, the grid, the rows and the steps.
void setTileSet(uint32_t map, uint32_t rowCount, uint32_t stepCount) {
    const auto* origin = reinterpret_cast<const glm::dvec2*>(page().scratch.data());
    const auto* grid = reinterpret_cast<const TileGrid*>(origin + 1);
    const auto* rows = reinterpret_cast<const TileRow*>(grid + 1);
    const auto* steps = reinterpret_cast<const TileStep*>(rows + rowCount);
    mapOf(map).parallaxOrigin = *origin;
    mapOf(map).tiles = std::make_shared<TileSet>(page().frames, *grid, std::span(rows, rowCount),
                                                 std::span(steps, stepCount));
}

// With a gid, it repeats that tile along the axes whose bits are set.
void startTileLayer(uint32_t node, uint32_t map, uint32_t gid, uint32_t axes) {
    kind<TileLayerAssembler>().make(page().nodes, {node},
                                    std::make_shared<TileLayer>(mapOf(map).tiles));
    if (gid != 0) layerOf(node).repeat(gid, {axes & 1U, axes & 2U});
}

// Skips the gids that the map does not have, and returns how many those were.
uint32_t setTiles(uint32_t node, int column, int row, int columns, int rows) {
    uint32_t skipped = 0;
    TileLayer& layer = layerOf(node);
    const uint32_t* gid = page().scratch.data();
    for (int y = row; y < row + rows; ++y) {
        for (int x = column; x < column + columns; ++x)
            skipped += layer.set({x, y}, *gid++) ? 0 : 1;
    }
    return skipped;
}

// The shares are in `results`. It also drops from the list the layers that have been destroyed.
void setParallax(uint32_t map, uint32_t layer) {
    if (!page().nodes.alive({map})) return;
    const glm::dvec2 share(page().results[0], page().results[1]);
    kind<TileMapAssembler>().setParallax(page().nodes, slotOf(map), {layer}, share);
}

// From the pair in `results` to another there: a cell's centre, or the cell at a point.
void convertCell(uint32_t map, bool toCell) {
    const TileGrid& grid = mapOf(map).tiles->grid();
    const glm::dvec2 given(page().results[0], page().results[1]);
    const glm::dvec2 found =
        toCell ? glm::dvec2(grid.cellAt(given)) : grid.boxOf(glm::ivec2(given)).centre();
    page().results = {found.x, found.y};
}

// Whether tiles can be cut from it.
bool isWholeRectangle(uint32_t frame) {
    const FrameLayout& layout = page().frames[{frame}].layout;
    return !layout.rotated && !layout.isPolygon() && layout.size == layout.sourceSize;
}

}  // namespace

EMSCRIPTEN_BINDINGS(tilemap) {
    using namespace emscripten;
    constant("MAX_TILE_COORDINATE", kFurthestCell);
    function("makeTileMap", &makeKind<TileMapAssembler>);
    function("isWholeRectangle", &isWholeRectangle);
    function("setTileSet", &setTileSet);
    function("startTileLayer", &startTileLayer);
    function("setTiles", &setTiles);
    function(
        "getTile",
        +[](uint32_t node, int column, int row) { return layerOf(node).get({column, row}); });
    function("setParallax", &setParallax);
    function("convertCell", &convertCell);
}

}  // namespace quadrille
