// Faults that the property test has found, and steers around. Each test is expected to fail. When
// one passes, take away its tag, and the detour in support/ that names this file.
#include <catch2/catch_test_macros.hpp>

#include "support/test_effects.h"
#include "support/test_scene.h"

namespace quadrille::test {

// Renderer::update() refreshes no QuadSource unless something else has changed.
TEST_CASE("a pick sees a tile that has been set since the last frame", "[!shouldfail]") {
    TestPage page;
    TestScene scene(page);
    const NodeId map = scene.add(scene.root, NodeKind::Map);
    page.setTileSet(map, {{page.addFrame(Pixels(6, 6, kRed)), {{0, 0}, {6, 6}}}});
    const NodeId tiles = page.addTiles(scene.add(map, NodeKind::Batch), map);
    scene.render();

    page.setTile(tiles, {0, 0}, 1);

    CHECK(scene.pick({3, 3}) == std::vector{tiles.slot()});
}

// Its cell is the unit square at the node's origin, and the search goes by cells.
TEST_CASE("a pick finds a node with a vertex format of its own", "[!shouldfail]") {
    TestPage page;
    TestScene scene(page);
    const NodeId node = scene.add(scene.root, NodeKind::Assembled, {.frame = page.white()});
    const EffectId effect =
        page.materials.addEffect(EffectBuilder().addPass(coloredPass()).finish());
    page.nodes.setMaterial(node.slot(), page.materials.create(effect));
    const std::vector<glm::dvec2> outline{{0, 0}, {20, 0}, {0, 20}};
    setAssembler(
        page.nodes, node.slot(),
        std::make_shared<FanAssembler>(coloredFormat(page.materials), outline, glm::u8vec4(255)));

    CHECK(scene.pick({5, 5}) == std::vector{node.slot()});
}

// Its instance keeps the frame as a share of the image's old size.
TEST_CASE("a billboard keeps its frame when an image that is not packed grows", "[!shouldfail]") {
    TestPage page;
    page.packsImages = false;
    TestScene scene(page);
    const gfx::ImageId image = page.addImage(Pixels(2, 1, kRed));
    const FrameId frame = page.frames.create(image, FrameLayout::whole({1, 1}));
    page.startBillboard(
        scene.add(scene.root, NodeKind::Billboard, {.frame = frame, .size = {16, 16}}));
    scene.render();

    Pixels wider(8, 1, kBlue);
    wider.at(0, 0) = kGreen;
    page.updateImage(image, wider);

    CHECK(scene.render().at(12, 8) == kGreen);
}

// A batch scales the billboards in it evenly, by its larger scale.
TEST_CASE("a batch stretches a billboard as a group does", "[!shouldfail]") {
    TestPage page;
    const auto drawIn = [&](NodeKind kind) {
        TestScene scene(page);
        const NodeId parent = scene.add(scene.root, kind, {.scale = {2, 1}});
        page.startBillboard(
            scene.add(parent, NodeKind::Billboard, {.frame = page.white(), .size = {8, 8}}));
        return scene.render().at(4, 12);
    };

    CHECK(drawIn(NodeKind::Batch) == drawIn(NodeKind::Plain));
}

}  // namespace quadrille::test
