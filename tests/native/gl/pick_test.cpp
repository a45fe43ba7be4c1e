#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/random_art.h"
#include "support/test_scene.h"

namespace quadrille::test {
namespace {

class WantsAll final : public PickHost {
public:
    bool wants(Slot) override { return true; }
    double alphaOf(const ImageTexel&) override { return 1; }
};

// The topmost node, and how much was scanned to find it.
std::pair<Slot, uint32_t> pickTop(TestScene& scene, glm::dvec2 point) {
    WantsAll host;
    scene.update();
    const Slot slot = scene.renderer().pick(scene.renderer().cameras()[0], point, host);
    return {slot, scene.renderer().tables().work.scanned};
}

}  // namespace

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

TEST_CASE("the first pick in a prepared scene scans nothing") {
    TestPage page;
    TestScene scene(page);
    const NodeId lowest = scene.add({.position = {60, 60}, .frame = page.white()});
    for (int i = 0; i < 20'000; ++i)
        scene.add({.position = {i % 59, i / 59 % 64}, .frame = page.white()});
    scene.render();
    scene.renderer().prepare();

    CHECK(pickTop(scene, {60.5, 60.5}) == std::pair(lowest.slot(), 0U));
}

TEST_CASE("frames index what stays still, a part at a time, so that the first pick scans nothing") {
    TestPage page;
    TestScene scene(page);
    const NodeId lowest = scene.add({.position = {60, 60}, .frame = page.white()});
    NodeId top;
    for (int i = 0; i < 20'000; ++i) {
        top = scene.add({.position = {i % 59, i / 59 % 64}, .frame = page.white()});
        if (i % 20 == 0) page.nodes.setHitArea(top.slot(), {.rect = {{0, 0}, {1, 1}}});
    }
    const auto scannedAfter = [&](int frames, bool moves) {
        for (int frame = 0; frame < frames; ++frame) {
            if (moves) write(page.nodes, top, {.position = {frame, 0}, .frame = page.white()});
            scene.update();
            scene.renderer().indexAhead();
        }
        const auto [slot, scanned] = pickTop(scene, {60.5, 60.5});
        CHECK(slot == lowest.slot());
        return scanned;
    };

    SECTION("not at once") {
        CHECK(scannedAfter(8, false) > 20'000);
        const uint32_t rest = scannedAfter(8, false);
        CHECK((rest > 0 && rest < 4000));
    }
    SECTION("in the end") {
        CHECK(scannedAfter(24, false) == 0);
    }
    SECTION("but for the chunk in which something keeps moving") {
        const uint32_t rest = scannedAfter(24, true);
        CHECK((rest > 0 && rest <= 1024));
    }
}

TEST_CASE("a pick scans only the hit areas that have moved, and finds each where it is") {
    TestPage page;
    TestScene scene(page);
    const NodeId group = scene.add(scene.root, GENERATE(NodeKind::Plain, NodeKind::Batch));
    std::vector<NodeId> nodes;
    for (int i = 0; i < 3600; ++i) {
        nodes.push_back(scene.add(group, {.position = {i % 60, i / 60}}));
        page.nodes.setHitArea(nodes.back().slot(), {.rect = {{0, 0}, {1, 1}}});
    }
    for (int i = 0; i < 40; ++i)
        CHECK(pickTop(scene, {i + 0.5, 2.5}).first == nodes[120 + i].slot());
    CHECK(pickTop(scene, {1.5, 0.5}) == std::pair(nodes[1].slot(), 0U));

    write(page.nodes, nodes[1], {.position = {62, 62}});
    CHECK(pickTop(scene, {62.5, 62.5}) == std::pair(nodes[1].slot(), 1U));
    CHECK(pickTop(scene, {1.5, 0.5}).first == kNoSlot);

    page.nodes.destroy(nodes[2]);
    CHECK(pickTop(scene, {2.5, 0.5}).first == kNoSlot);
    page.nodes.setHitArea(nodes[0].slot(), {.rect = {{0, 0}, {3, 1}}});
    CHECK(pickTop(scene, {2.5, 0.5}).first == nodes[0].slot());

    write(page.nodes, group, {.position = {0, 1}});
    CHECK(pickTop(scene, {5.5, 1.5}).first == nodes[5].slot());
}

}  // namespace quadrille::test
