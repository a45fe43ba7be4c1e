// Which node is in each cell, and what of it the GPU has yet to be told. A cell is four vertices
// and one placement, and cells are numbered across all pages.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "assembler/assembler.h"
#include "batch/mesh_buffer.h"

namespace quadrille {

namespace stale {
inline constexpr uint8_t kOrigin = 1;
inline constexpr uint8_t kAxes = 2;
inline constexpr uint8_t kVertices = 4;
inline constexpr uint8_t kPlacement = kOrigin | kAxes;
inline constexpr uint8_t kAll = kPlacement | kVertices;
}  // namespace stale

// A view of the stale flags that lasts until the next packing. Cells that are not in use, such as
// kNoCell, are ignored. Marking one that a hidden node has since lost costs a needless rewrite.
struct StaleCells {
    uint8_t* placements;  // kOrigin and kAxes
    uint8_t* vertices;    // 0 or 1
    uint32_t count;

    void mark(uint32_t cell, uint8_t parts) const {
        if (cell >= count) return;
        placements[cell] |= parts & stale::kPlacement;
        if (parts & stale::kVertices) vertices[cell] = 1;
    }

    void markRun(uint32_t first, uint32_t length, uint8_t parts) const {
        if (first >= count) return;
        length = std::min(length, count - first);
        for (uint8_t& flags : std::span(placements + first, length))
            flags |= parts & stale::kPlacement;
        if (parts & stale::kVertices) std::fill_n(vertices + first, length, 1);
    }
};

// Cells that one assembler fills: a run of quads, or one mesh of a node. Never across pages.
struct Segment {
    const Assembler* assembler;
    uint32_t first;
    uint32_t end;
    bool quads;
    // For a mesh: which of its node's it is, and that node's first cell, which bears its flags.
    uint32_t mesh = 0;
    uint32_t head = 0;
    bool fillsView = false;
};

struct CellTable {
    std::vector<std::unique_ptr<MeshBuffer>> pages;
    uint32_t pageCount = 0;  // in use
    std::vector<Segment> segments;

    uint32_t cellCount = 0;       // in use
    std::vector<Slot> occupants;  // or kHole, or kNoSlot if not in use
    std::vector<uint8_t> units;
    std::vector<uint8_t> stalePlacements;
    std::vector<uint8_t> staleVertices;

    StaleCells stale() { return {stalePlacements.data(), staleVertices.data(), cellCount}; }
};

}  // namespace quadrille
