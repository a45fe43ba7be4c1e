// Writes the vertices of cells, for each Geometry that has them. It is called with runs of cells,
// and writes only into the spans that it is given.
#pragma once

#include <span>

#include "scene/placement.h"
#include "scene/stores.h"

namespace quadrille {

// Neighbouring cells to fill: a quad for each node, some quads of one node's source, or one mesh of
// one node.
struct CellRun {
    Geometry geometry;
    std::span<const Slot> slots;
    const uint8_t* units;  // the texture unit of each cell
    uint32_t first;        // which mesh, or which of the source's quads
};

// Each fills one stream. A quad's vertices are its top left, top right, bottom left, bottom right.
void fillCells(const Stores& stores, const CellRun& run, std::span<MeshPoint> out);
void fillCells(const Stores& stores, const CellRun& run, std::span<VertexStyle> out);

}  // namespace quadrille
