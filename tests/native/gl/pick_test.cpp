#include <catch2/catch_test_macros.hpp>

#include "support/random_art.h"
#include "support/test_scene.h"

namespace quadrille::test {

TEST_CASE("a pick offers every sprite under the point, topmost first, with or without an index") {
    TestPage page;
    TestScene scene(page);
    Random random(3);
    std::vector<std::pair<Slot, Box>> sprites;
    for (int i = 0; i < 20'000; ++i) {
        const glm::dvec2 corner =
            glm::floor(glm::dvec2(random.real(-99, 300), random.real(-99, 300)));
        const glm::dvec2 size(i % 999 == 0 ? 900 : 1 + i % 5);
        const NodeId node = scene.add({.position = corner, .frame = page.white(), .size = size});
        sprites.emplace(sprites.begin(), node.slot(), Box{corner, corner + size});
    }
    for (int i = 0; i < 40; ++i) {
        const glm::dvec2 point = glm::floor(glm::dvec2(random.real(0, 64), random.real(0, 64)));
        std::vector<Slot> expected;
        for (const auto& [slot, box] : sprites) {
            if (box.contains({point, point + 1.0})) expected.push_back(slot);
        }
        CHECK(scene.pick(point) == expected);
    }
}

}  // namespace quadrille::test
