// tests/browser/scenes.test.js holds the browser to the same pictures.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/scene_builder.h"

namespace quadrille::test {

TEST_CASE("a scene file gives the picture that it gives in a browser") {
    const std::string name = GENERATE("sprites", "clips", "particles", "map");
    TestPage page;
    TestScene scene(page, {32, 32, 48, 255});
    buildScene(name + ".json", page, scene);
    for (int i = 0; i < 32; ++i) scene.renderer().advance(1.0 / 64);

    const Pixels drawn = scene.render();

    const Pixels expected = readPng("pictures/" + name + ".png");
    int worst = 0;
    int total = 0;
    for (size_t i = 0; i < drawn.data.size(); ++i) {
        const auto [a, b] = std::pair(drawn.data[i], expected.data.at(i));
        const int error = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
        worst = std::max(worst, error);
        total += error;
    }
    CAPTURE(name);
    // Drivers snap the corners of overlapping particles, and round each one, in their own way.
    CHECK(worst <= (name == "particles" ? 8 : 1));
    if (name == "particles") CHECK(total < static_cast<int>(drawn.data.size()) / 6);
}

}  // namespace quadrille::test
