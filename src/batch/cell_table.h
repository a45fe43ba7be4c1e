// Which node is in each cell, and what of it the GPU has yet to be told. A cell is four vertices
// and one placement, and cells are numbered across all pages.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "batch/cell_filler.h"
#include "batch/mesh_buffer.h"

namespace quadrille {

namespace stale {
inline constexpr uint8_t kOrigin = 1;
inline constexpr uint8_t kAxes = 2;
inline constexpr uint8_t kVertices = 4;
inline constexpr uint8_t kValues = 8;  // these two are for effects
inline constexpr uint8_t kFacts = 16;
inline constexpr uint8_t kPlacement = kOrigin | kAxes;
inline constexpr uint8_t kTables = kPlacement | kValues | kFacts;
inline constexpr uint8_t kAll = kTables | kVertices;
}  // namespace stale

// A view of the stale flags that lasts until the next packing. Cells that are not in use, such as
// kNoCell, are ignored. Marking one that a hidden node has since lost costs a needless rewrite.
struct StaleCells {
    uint8_t* tables;    // the bits of kTables
    uint8_t* vertices;  // 0 or 1
    uint32_t count;

    void mark(uint32_t cell, uint8_t parts) const {
        if (cell >= count) return;
        tables[cell] |= parts & stale::kTables;
        if (parts & stale::kVertices) vertices[cell] = 1;
    }

    void markRun(uint32_t first, uint32_t length, uint8_t parts) const {
        if (first >= count) return;
        length = std::min(length, count - first);
        for (uint8_t& flags : std::span(tables + first, length)) flags |= parts & stale::kTables;
        if (parts & stale::kVertices) std::fill_n(vertices + first, length, 1);
    }
};

// Cells of one geometry: a run of quads, or one mesh of a node, or some of its source's
// quads. Never across pages.
struct Segment {
    Geometry geometry;
    uint32_t first;
    uint32_t end;
    // For the last two: which of its node's meshes it is, or the first of its quads; and that
    // node's first cell, which bears its flags.
    uint32_t mesh = 0;
    uint32_t head = 0;
    bool fillsView = false;
    const gfx::NamedFormat* format = nullptr;
    const QuadSource* source = nullptr;
    bool hasTints = false;
    bool isStale = false;  // while its source's places are being written

    bool hasQuads() const { return geometry != Geometry::Triangles; }
};

struct CellTable {
    std::vector<std::unique_ptr<MeshBuffer>> pages;
    uint32_t pageCount = 0;  // in use
    std::vector<Segment> segments;

    uint32_t cellCount = 0;       // in use
    std::vector<Slot> occupants;  // or kHole, or kNoSlot if not in use
    std::vector<uint8_t> units;
    std::vector<uint8_t> staleTables;
    std::vector<uint8_t> staleVertices;

    StaleCells stale() { return {staleTables.data(), staleVertices.data(), cellCount}; }
};

}  // namespace quadrille
