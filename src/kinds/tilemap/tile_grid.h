// Where the cells of a map lie, and the order in which their tiles are drawn, as Tiled has them.
#pragma once

#include <cstdint>

#include "core/affine.h"

namespace quadrille {

// No cell's column or row is further from zero.
inline constexpr int32_t kFurthestCell = 1'000'000;

// A tile is named by a gid, whose top four bits say how it is turned.
namespace tile_bits {
inline constexpr uint32_t kFlipX = 1U << 31U;
inline constexpr uint32_t kFlipY = 1U << 30U;
inline constexpr uint32_t kDiagonal = 1U << 29U;  // on a hexagonal map, a turn of 60 degrees
inline constexpr uint32_t kTurn120 = 1U << 28U;
inline constexpr uint32_t kGid = kTurn120 - 1;
}  // namespace tile_bits

// Cells from `low` to `high`, both included.
struct CellRange {
    glm::ivec2 low{0};
    glm::ivec2 high{-1};

    bool isEmpty() const { return low.x > high.x || low.y > high.y; }
    double count() const { return isEmpty() ? 0 : (high.x - low.x + 1.0) * (high.y - low.y + 1.0); }
    CellRange operator&(const CellRange& other) const {
        return {glm::max(low, other.low), glm::min(high, other.high)};
    }
    CellRange operator|(const CellRange& other) const {
        if (isEmpty() || other.isEmpty()) return isEmpty() ? other : *this;
        return {glm::min(low, other.low), glm::max(high, other.high)};
    }
    bool contains(const CellRange& other) const {
        return other.isEmpty() || (*this & other) == other;
    }
    bool operator==(const CellRange&) const = default;
};

enum class Orientation : uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

// Nothing but doubles, since it crosses from the reader through JavaScript.
struct TileGrid {
    double orientation = 0;
    glm::dvec2 tileSize{1};
    glm::dvec2 origin{};      // where Tiled's own 0, 0 is in the map's space
    double rows = 0;          // by which an isometric map's top corner is moved to the right
    glm::dvec2 direction{1};  // in which an orthogonal or oblique map's cells are drawn
    double staggerAxis = 1;   // 0 if every other column is shifted, and 1 if every other row
    double staggersEven = 0;
    double hexSide = 0;
    glm::dvec2 skew{};  // how far each row of an oblique map moves right, and each column down

    bool is(Orientation kind) const { return orientation == static_cast<double>(kind); }

    // Of an orthogonal or oblique cell. It is below zero if the skew turns the grid over.
    double cellArea() const { return tileSize.x * tileSize.y - skew.x * skew.y; }

    // The upright box around a cell.
    Box boxOf(glm::ivec2 cell) const;
    // Where the bottom left corner of a cell's tile goes. Tiles are never skewed.
    glm::dvec2 footOf(glm::ivec2 cell) const;
    glm::ivec2 cellAt(glm::dvec2 point) const;
    // At least those whose boxes meet the area.
    CellRange cellsIn(const Box& area) const;
    // At least the boxes of these cells.
    Box boxOf(const CellRange& cells) const;
    // Lower is drawn first.
    double drawOrder(glm::ivec2 cell) const;
    // From the coordinates that objects have in a file.
    glm::dvec2 project(glm::dvec2 point) const;

private:
    bool isStaggered() const { return is(Orientation::Staggered) || is(Orientation::Hexagonal); }
    bool isShifted(glm::ivec2 cell) const;
    glm::dvec2 cellSize() const;
    glm::dvec2 pitch() const;
    glm::dvec2 top() const;
    Affine fromObliqueCells() const;
    glm::dvec2 toRecords(glm::dvec2 point) const;
};

}  // namespace quadrille
