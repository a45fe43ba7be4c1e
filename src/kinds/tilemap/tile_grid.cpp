#include "kinds/tilemap/tile_grid.h"

namespace quadrille {
namespace {

glm::ivec2 wholeCell(glm::dvec2 cell) {
    constexpr double kBeyond = 2 * kFurthestCell;
    // In this order of arguments, NaN gives the limit.
    const auto clamp = [&](double at) { return std::min(kBeyond, std::max(-kBeyond, at)); };
    return {clamp(std::floor(cell.x)), clamp(std::floor(cell.y))};
}

}  // namespace

// Tiled rounds a staggered cell down to an even size, so that half of one is whole.
glm::dvec2 TileGrid::cellSize() const {
    return isStaggered() ? glm::max(2.0 * glm::floor(tileSize / 2.0), 2.0) : tileSize;
}

// From one column or row to the next.
glm::dvec2 TileGrid::pitch() const {
    glm::dvec2 pitch = cellSize();
    const auto axis = static_cast<int>(staggerAxis);
    if (isStaggered()) pitch[axis] = std::trunc((pitch[axis] - hexSide) / 2) + hexSide;
    return pitch;
}

bool TileGrid::isShifted(glm::ivec2 cell) const {
    return isStaggered() && (cell[static_cast<int>(staggerAxis)] & 1) != staggersEven;
}

// The top corner of an isometric map's cell 0, 0.
glm::dvec2 TileGrid::top() const {
    return origin + glm::dvec2(std::floor(rows * tileSize.x / 2), 0);
}

Affine TileGrid::fromObliqueCells() const {
    return {{tileSize.x, skew.y}, {skew.x, tileSize.y}, origin};
}

Box TileGrid::boxOf(glm::ivec2 cell) const {
    if (is(Orientation::Oblique)) return Box{cell, cell + 1}.transformed(fromObliqueCells());
    glm::dvec2 corner = origin + glm::dvec2(cell) * pitch();
    if (is(Orientation::Isometric)) {
        corner =
            top() + glm::floor(glm::dvec2(cell.x - cell.y - 1, cell.x + cell.y) * tileSize / 2.0);
    } else if (isShifted(cell)) {
        const int across = 1 - static_cast<int>(staggerAxis);
        corner[across] += cellSize()[across] / 2;
    }
    return {corner, corner + cellSize()};
}

glm::dvec2 TileGrid::footOf(glm::ivec2 cell) const {
    if (is(Orientation::Oblique)) return apply(fromObliqueCells(), {cell.x, cell.y + 1});
    const Box box = boxOf(cell);
    return {box.low.x, box.high.y};
}

// Exact but for staggered cells, which it may miss by one.
glm::dvec2 TileGrid::toRecords(glm::dvec2 point) const {
    if (is(Orientation::Oblique)) {
        // Dividing last keeps a point on a cell's edge exactly on it.
        const glm::dvec2 away = point - origin;
        return glm::dvec2(away.x * tileSize.y - away.y * skew.x,
                          away.y * tileSize.x - away.x * skew.y) /
               cellArea();
    }
    if (!is(Orientation::Isometric)) return (point - origin) / pitch();
    const glm::dvec2 steps = (point - top()) / tileSize;
    return {steps.y + steps.x, steps.y - steps.x};
}

glm::ivec2 TileGrid::cellAt(glm::dvec2 point) const {
    const glm::ivec2 guess = wholeCell(toRecords(point));
    if (!isStaggered()) return guess;

    const auto along = static_cast<int>(staggerAxis);
    const double slope = 1 - hexSide / cellSize()[along];
    glm::ivec2 nearest = guess;
    double least = Box::kFar;
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 cell = guess - glm::ivec2(i % 2, i / 2);
        const glm::dvec2 away = glm::abs(point - boxOf(cell).centre()) / cellSize();
        // It is a half all along the outline of the hexagon or the diamond.
        const double distance = std::max(away[1 - along], away[along] + away[1 - along] * slope);
        if (distance >= least) continue;
        least = distance;
        nearest = cell;
    }
    return nearest;
}

CellRange TileGrid::cellsIn(const Box& area) const {
    if (area.containsNothing()) return {};
    const glm::dvec2 margin =
        is(Orientation::Orthogonal) ? glm::dvec2(0) : boxOf(glm::ivec2(0)).size();
    const auto [low, high] = area.grown(margin) & Box{glm::dvec2(-1e15), glm::dvec2(1e15)};
    Box cells;
    for (const glm::dvec2 corner : {low, high, {low.x, high.y}, {high.x, low.y}}) {
        cells.add(toRecords(corner));
    }
    return {wholeCell(cells.low), wholeCell(cells.high)};
}

Box TileGrid::boxOf(const CellRange& cells) const {
    Box box;
    // Of two neighbours one is shifted, so each corner is taken with the cells beside it.
    for (int i = 0; i < 16 && !cells.isEmpty(); ++i) {
        const glm::ivec2 cell(i % 4 < 2 ? cells.low.x + i % 2 : cells.high.x - i % 2,
                              i / 8 == 0 ? cells.low.y + i / 4 % 2 : cells.high.y - i / 4 % 2);
        box |= boxOf(glm::clamp(cell, cells.low, cells.high));
    }
    return box;
}

double TileGrid::drawOrder(glm::ivec2 cell) const {
    constexpr double kRowLength = 8.0 * kFurthestCell;
    if (is(Orientation::Orthogonal) || is(Orientation::Oblique)) {
        return cell.y * direction.y * kRowLength + cell.x * direction.x;
    }
    if (is(Orientation::Isometric)) return (cell.x + cell.y) * kRowLength + cell.x;
    return (2 * cell.y + (staggerAxis == 0 && isShifted(cell) ? 1 : 0)) * kRowLength + cell.x;
}

glm::dvec2 TileGrid::project(glm::dvec2 point) const {
    if (is(Orientation::Oblique)) {
        return origin + point + skew * glm::dvec2(point.y / tileSize.y, point.x / tileSize.x);
    }
    if (!is(Orientation::Isometric)) return origin + point;
    return top() + glm::dvec2(point.x - point.y, point.x + point.y) / tileSize.y * tileSize / 2.0;
}

}  // namespace quadrille
