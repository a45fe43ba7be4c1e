#include "material/frame_layout.h"

#include <catch2/catch_test_macros.hpp>

namespace quadrille {

using Point = glm::dvec2;

TEST_CASE("a crop of a rotated, trimmed frame keeps its place") {
    const FrameLayout frame{.origin = {100, 200},
                            .size = {10, 6},
                            .rotated = true,
                            .sourceSize = {20, 20},
                            .trimOffset = {4, 8},
                            .scale = 2};

    const FrameLayout part = frame.crop({1, 5}, {4, 5});

    CHECK(part.worldSize() == Point(4, 5));
    CHECK(part.trimOffset == Point(2, 0));
    CHECK(part.size == Point(6, 4));
    CHECK(part.toImage({0, 0}) == frame.toImage({0, 2}));
}

}  // namespace quadrille
