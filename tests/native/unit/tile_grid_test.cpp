#include "kinds/tilemap/tile_grid.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace quadrille {
namespace {

TileGrid anyGrid() {
    const double orientation = GENERATE(0, 1, 2, 3, 4);
    const double axis = GENERATE(0, 1);
    const double even = GENERATE(0, 1);
    return {.orientation = orientation,
            .tileSize = {30, 22},
            .origin = {7, -3},
            .rows = 5,
            .staggerAxis = axis,
            .staggersEven = even,
            .hexSide = orientation == 3 ? 10.0 : 0.0,
            .skew = orientation == 4 ? glm::dvec2(even == 1 ? 9 : -13, 5 * axis) : glm::dvec2(0)};
}

}  // namespace

TEST_CASE("the centre of a cell is in that cell") {
    const TileGrid grid = anyGrid();
    for (int i = 0; i < 400; ++i) {
        const glm::ivec2 cell(i % 20 - 10, i / 20 - 10);
        REQUIRE(grid.cellAt(grid.boxOf(cell).centre()) == cell);
    }
}

TEST_CASE("culling keeps every cell that meets the area, and a range's box holds its cells") {
    const TileGrid grid = anyGrid();
    const Box area{{-41.5, -18}, {66, 35.25}};
    const CellRange kept = grid.cellsIn(area);
    CHECK(kept.count() < 150);
    for (int i = 0; i < 1600; ++i) {
        const glm::ivec2 cell(i % 40 - 20, i / 40 - 20);
        const bool isKept = kept.contains({cell, cell});
        if ((grid.boxOf(cell) & area).hasArea()) REQUIRE(isKept);
        if (isKept) REQUIRE(grid.boxOf(kept).contains(grid.boxOf(cell)));
    }
}

TEST_CASE("an oblique cell is a parallelogram, and its tile stands on its bottom left corner") {
    const TileGrid grid{.orientation = 4, .tileSize = {30, 20}, .skew = {10, -5}};
    CHECK(grid.footOf({2, 1}) == glm::dvec2(80, 30));
    CHECK(grid.boxOf(glm::ivec2(2, 1)) == Box{{70, 5}, {110, 30}});
    CHECK(grid.project({60, 20}) == glm::dvec2(70, 10));
    CHECK(grid.cellAt({70, 10}) == glm::ivec2(2, 1));
    CHECK(grid.cellAt({72, 28}) == glm::ivec2(1, 1));
}

TEST_CASE("a cell that is lower on the screen is drawn later") {
    TileGrid grid = anyGrid();
    // An oblique map is drawn row by row, even where its rows slope.
    grid.skew.y = 0;
    for (int i = 0; i < 36 * 36; ++i) {
        const glm::ivec2 a(i % 6 - 3, i / 6 % 6 - 3);
        const glm::ivec2 b(i / 36 % 6 - 3, i / 216 - 3);
        if (grid.boxOf(a).low.y < grid.boxOf(b).low.y)
            REQUIRE(grid.drawOrder(a) < grid.drawOrder(b));
    }
}

}  // namespace quadrille
