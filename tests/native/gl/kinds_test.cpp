// What every kind must do, and cases that only one kind has.
#include <catch2/catch_test_macros.hpp>

#include "core/allocation_counter.h"
#include "kinds/bar/bar_assembler.h"
#include "support/test_effects.h"
#include "support/test_scene.h"

namespace quadrille::test {

TEST_CASE(
    "a kind that the core has never heard of draws with sprites, and is measured and picked") {
    TestPage page;
    BarAssembler bars;
    TestScene scene(page);
    scene.add({.frame = page.addSolid(kBlue), .size = {40, 4}});
    const NodeId bar = page.nodes.create();
    page.nodes.setKind(bar, bars);
    write(page.nodes, bar, {.frame = page.addSolid(kRed)});
    page.nodes.edit<Bar>(bar.slot()) = {.length = 10, .growth = 5};
    REQUIRE(page.nodes.attach(bar, scene.root) == Status::Ok);
    const NodeId above = scene.add({.frame = page.addSolid(kGreen), .size = {2, 4}});

    CHECK(scene.render().at(15, 1) == kBlue);
    scene.renderer().advance(2);
    const Pixels image = scene.render();

    CHECK(image.at(1, 1) == kGreen);
    CHECK(image.at(19, 1) == kRed);
    CHECK(image.at(20, 1) == kBlue);
    CHECK(scene.stats().drawCalls == 1);
    CHECK(scene.pick({15, 1}).at(0) == bar.slot());
    CHECK(scene.pick({1, 1}).at(0) == above.slot());
    CHECK(scene.pick({25, 1}).size() == 1);
    CHECK(worldBounds({page.nodes, page.frames, page.materials}, bar.slot()).size ==
          glm::dvec2(20, 4));
}

TEST_CASE("destroying allocates nothing, whatever the nodes are") {
    TestPage page;
    NodeStore& nodes = page.nodes;
    const NodeId root = nodes.create();
    const NodeId stencil = nodes.create();
    const NodeId map = page.addNode(NodeKind::Map);
    page.setTileSet(map, {});
    nodes.attach(map, root);
    for (uint32_t i = 0; i < 5000; ++i) {
        const auto kind = static_cast<NodeKind>(i % (static_cast<uint32_t>(NodeKind::Light) + 1));
        const NodeId node = kind == NodeKind::Tiles ? page.addTiles(root, map) : page.addNode(kind);
        if (kind == NodeKind::Plain) page.sprites.animation(nodes, node.slot());
        if (kind == NodeKind::Clip) nodes.setStencil(node, stencil);
        nodes.attach(node, root);
        nodes.attach(nodes.create(), node);
    }

    const uint32_t before = allocationCount();
    nodes.destroy(root);
    const uint32_t allocations = allocationCount() - before;

    CHECK(allocations == 0);
    CHECK(nodes.liveCount() == 1);
    CHECK(nodes.roleOf(stencil.slot()) == Role::None);
}

TEST_CASE("the frame after one that was cut short is whole") {
    // Running out of memory leaves a frame in the same way.
    struct Failing final : VertexBuilder {
        void updateRenderData(const AssembledNode&, VertexData&) override {
            if (std::exchange(fails, false)) throw std::bad_alloc();
        }
        bool fails = true;
    };
    TestPage page;
    TestScene scene(page);
    const FrameId red = page.addSolid(kRed);
    const NodeId group = scene.add(scene.root);
    scene.add(group, {.frame = red});
    scene.render();
    write(page.nodes, group, {.position = {5, 0}});
    const NodeId failing = scene.add(scene.root, NodeKind::Assembled, {.frame = red});
    page.renderNodes.setBuilder(page.nodes, failing.slot(), std::make_shared<Failing>());
    scene.add({.position = {9, 0}, .frame = red});

    CHECK_THROWS(scene.render());
    const Pixels image = scene.render();

    CHECK(image.at(0, 0) == kClear);
    CHECK(image.at(5, 0) == kRed);
    CHECK(image.at(9, 0) == kRed);
}

TEST_CASE("a pick sees a tile that has been set since the last frame") {
    TestPage page;
    TestScene scene(page);
    const NodeId map = scene.add(scene.root, NodeKind::Map);
    page.setTileSet(map, {{page.addFrame(Pixels(6, 6, kRed)), {{0, 0}, {6, 6}}}});
    const NodeId tiles = page.addTiles(scene.add(map, NodeKind::Batch), map);
    scene.render();

    page.setTile(tiles, {0, 0}, 1);

    CHECK(scene.pick({3, 3}) == std::vector{tiles.slot()});
}

TEST_CASE("a pick finds a node with a vertex format of its own") {
    TestPage page;
    TestScene scene(page);
    const NodeId node = scene.add(scene.root, NodeKind::Assembled, {.frame = page.white()});
    const EffectId effect =
        page.materials.addEffect(EffectBuilder().addPass(coloredPass()).finish());
    page.nodes.setMaterial(node.slot(), page.materials.create(effect));
    const std::vector<glm::dvec2> outline{{0, 0}, {20, 0}, {0, 20}};
    page.renderNodes.setBuilder(
        page.nodes, node.slot(),
        std::make_shared<Fan>(coloredFormat(page.materials), outline, glm::u8vec4(255)));

    CHECK(scene.pick({5, 5}) == std::vector{node.slot()});
}

TEST_CASE("a billboard keeps its frame when an image that is not packed grows") {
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

TEST_CASE("a batch stretches a billboard as a group does") {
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
