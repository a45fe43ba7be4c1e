#include "kinds/shape/path_data.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace quadrille {
namespace {

std::vector<double> plainPath(const std::string& text) {
    return readPathData(text, PathVerbs::Plain).numbers;
}

}  // namespace

TEST_CASE("every spelling of a path gives the same numbers") {
    const std::string text = GENERATE("m1 2 2-2h.5v.5.5z", "M1,2L3,0 3.5 0V5e-1 1E0Z",
                                      "\tM+1 2.\r\nl2 -2 .5 0 0 .5 0 .5 z ");
    CHECK(plainPath(text) ==
          std::vector<double>{0, 1, 2, 1, 3, 0, 1, 3.5, 0, 1, 3.5, .5, 1, 3.5, 1, 8});
}

TEST_CASE("a smooth curve mirrors only a curve of its own kind") {
    CHECK(plainPath("M0 0C1 1 2 1 3 0S5 1 6 0") == plainPath("M0 0C1 1 2 1 3 0C4 -1 5 1 6 0"));
    CHECK(plainPath("M0 0Q1 1 3 0T6 0") == plainPath("M0 0Q1 1 3 0Q5 -1 6 0"));
    CHECK(plainPath("M0 0Q1 1 3 0S5 1 6 0") == plainPath("M0 0Q1 1 3 0C3 0 5 1 6 0"));
}

TEST_CASE("a number of seventeen digits is read exactly") {
    CHECK(plainPath("M0.30000000000000004 123456789.12345679") ==
          std::vector<double>{0, 0.1 + 0.2, 123456789.12345679});
}

TEST_CASE("a path is kept up to its first mistake") {
    using Case = std::pair<std::string, size_t>;
    const auto [rest, place] =
        GENERATE(Case{"X", 0}, Case{"L1", 2}, Case{"L1 1e16", 3}, Case{"A1 1 0 2 0 5 5", 7},
                 Case{"é", 0}, Case{"L.", 1}, Case{"L0x1 1", 2}, Case{std::string(1, 0), 0});
    const PathData data = readPathData("M0 0h1" + rest, PathVerbs::Any);
    CHECK(data.numbers == plainPath("M0 0h1"));
    CHECK(data.mistake == 6 + place);
    CHECK(readPathData("L1 1", PathVerbs::Any).mistake == 0);
}

TEST_CASE("an arc's flags choose its side, and radii too small for it grow") {
    const auto isAbout = [](const std::string& text, const Box& box) {
        const Box found = boundsOfPlainPath(plainPath(text));
        return found.grown(glm::dvec2(1e-5)).contains(box) &&
               box.grown(glm::dvec2(1e-5)).contains(found);
    };
    CHECK(isAbout("M0 0a1 1 0 0110 0", {{0, -5}, {10, 0}}));
    CHECK(isAbout("M0 0a5 5 0 0 0 6 0", {{0, 0}, {6, 1}}));
    CHECK(isAbout("M0 0a5 5 0 1 0 6 0M99 99", {{-2, 0}, {8, 9}}));
    CHECK(isAbout("M0 0a4 2 90 0 1 4 0", {{0, -4}, {4, 0}}));
}

}  // namespace quadrille
