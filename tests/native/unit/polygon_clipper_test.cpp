#include "kinds/spine/polygon_clipper.h"

#include <catch2/catch_test_macros.hpp>
#include <numbers>
#include <random>

#include "kinds/spine/attachment.h"

namespace quadrille {
namespace {

using Corners = std::vector<PolygonClipper::Vertex>;

double areaWithin(std::span<const PolygonClipper::Vertex> corners) {
    double sum = 0;
    for (size_t i = 2; i < corners.size(); ++i)
        sum += doubleArea(corners[0], corners[i - 1], corners[i]);
    return std::abs(sum) / 2;
}

// Of a square of 400 by 400 around the origin, whose vertices carry their own position.
double areaKept(const Corners& corners, PolygonClipper::Mode mode) {
    PolygonClipper clipper;
    clipper.start(std::vector<glm::vec2>(corners.begin(), corners.end()), mode);
    double area = 0;
    const auto keep = [&](std::span<const PolygonClipper::Vertex> part) {
        area += areaWithin(part);
        for (const glm::vec4 vertex : part) REQUIRE((vertex.x == vertex.z && vertex.y == vertex.w));
    };
    const auto at = [](float x, float y) { return glm::vec4(x, y, x, y) * 200.0F; };
    clipper.cut({at(-1, -1), at(1, -1), at(1, 1)}, keep);
    clipper.cut({at(-1, -1), at(-1, 1), at(1, 1)}, keep);
    return area;
}

}  // namespace

TEST_CASE(
    "a polygon of any shape keeps exactly its own area, and its hull what the inverse drops") {
    using enum PolygonClipper::Mode;
    std::mt19937 random(1);
    for (uint32_t seed = 0; seed < 300; ++seed) {
        const uint32_t count = 3 + random() % 30;
        Corners star;
        for (uint32_t i = 0; i < count; ++i) {
            const double radius = 40 + static_cast<double>(random() % 120);
            // Whole numbers put some corners in line, and on the edges of ears.
            star.emplace_back(glm::round(unitVector(2 * std::numbers::pi * i / count) * radius), 0,
                              0);
        }
        if (seed % 2 == 0) std::ranges::reverse(star);
        if (seed % 3 == 0) star.push_back(star.front());
        CAPTURE(seed);

        CHECK(std::abs(areaKept(star, Inside) - areaWithin(star)) < 1);
        CHECK(areaKept(star, InsideHull) > areaWithin(star) - 1);
        CHECK(std::abs(areaKept(star, InsideHull) + areaKept(star, OutsideHull) - 400 * 400) < 1);
    }
}

TEST_CASE("a comb with corners in line keeps its own area") {
    Corners comb{{0, 0, 0, 0}, {50, 0, 0, 0}, {100, 0, 0, 0}};
    for (int tooth = 4; tooth >= 0; --tooth) {
        for (const glm::ivec2 corner : {glm::ivec2(20, 50), {10, 50}, {10, 10}, {0, 10}})
            comb.emplace_back(20 * tooth + corner.x, corner.y, 0, 0);
    }
    for (size_t turn = 0; turn < comb.size(); ++turn) {
        std::ranges::rotate(comb, comb.begin() + 1);
        CHECK(std::abs(areaKept(comb, PolygonClipper::Mode::Inside) - 3000) < 1);
    }
}

TEST_CASE("a polygon with no area keeps nothing, and its inverse everything") {
    using enum PolygonClipper::Mode;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const Corners& flat : {Corners{}, Corners(4, {5, 5, 0, 0}), Corners(3, {nan, 0, 0, 0}),
                                Corners{{0, 0, 0, 0}, {5, 5, 0, 0}, {9, 9, 0, 0}}}) {
        CHECK(areaKept(flat, Inside) == 0);
        CHECK(areaKept(flat, InsideHull) == 0);
        CHECK(areaKept(flat, OutsideHull) == 400 * 400);
    }
}

}  // namespace quadrille
