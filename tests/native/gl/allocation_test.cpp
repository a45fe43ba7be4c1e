#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <string>

#include "support/random_art.h"

namespace quadrille::test {

TEST_CASE("a warm frame allocates nothing") {
    const std::string work =
        GENERATE("move", "spin", "tree", "calm", "ysort", "global z", "fade", "animate", "blink");
    CAPTURE(work);
    TestPage page;
    TestScene scene(page);
    Random random(1);
    std::vector<FrameId> frames(8);
    for (FrameId& frame : frames) frame = page.addSolid(kRed);

    std::vector<std::pair<NodeId, Properties>> nodes;
    for (int i = 0; i < 200; ++i) {
        const NodeId group = work == "tree" ? scene.add(scene.root) : scene.root;
        if (work == "tree") nodes.emplace_back(group, Properties{});
        for (int j = 0; j < 100; ++j) {
            const Properties properties{.frame = frames[j % frames.size()]};
            const NodeId sprite = scene.add(group, properties);
            if (work != "tree") nodes.emplace_back(sprite, properties);
        }
    }
    scene.render();
    CHECK(scene.stats().allocations > 0);  // the counter works

    for (size_t frame = 0; frame < 8; ++frame) {
        for (size_t i = frame; i < nodes.size(); i += work == "calm" ? 100 : 1) {
            auto& [node, p] = nodes[i];
            p.position = {random.real(0, 64), random.real(0, 64)};
            if (work == "spin" || work == "tree") p.rotation += 0.1;
            if (work == "ysort") p.localZ = p.position.y;
            if (work == "global z") p.globalZ = p.position.y + 1;
            if (work == "fade") p.opacity = random.real(0, 1);
            if (work == "animate") p.frame = random.among(frames);
            if (work == "blink") p.visible = random.chance(0.9);
            write(page.nodes, node, p);
        }
        scene.render();
        CHECK(scene.stats().uploadedBytes > 0);
        if (frame >= 2) CHECK(scene.stats().allocations == 0);
    }
}

TEST_CASE("a warm frame with clips, a target, a batch and two cameras allocates nothing") {
    TestPage page;
    page.batching.clips = false;
    TestScene scene(page);
    Random random(2);
    const FrameId red = page.addSolid(kRed);
    const NodeId stencil = page.addNode(NodeKind::Shape);
    page.setShape(stencil, {{0, 0}, {60, 0}, {0, 60}}, 0xFFFFFFFF);
    const NodeId target = page.addNode(NodeKind::Target);
    scene.add({.frame = page.sizeTarget(target, {64, 64})});
    const NodeId rounded = scene.addClip(scene.root, {.rect = {{{0, 0}, {40, 40}}}, .radius = 5});
    const std::array parents{rounded, scene.addClip(rounded, {.stencil = stencil}), target,
                             scene.add(scene.root, NodeKind::Batch)};
    std::vector<NodeId> sprites(2000);
    for (size_t i = 0; i < sprites.size(); ++i) sprites[i] = scene.add(parents[i % parents.size()]);
    scene.renderer().cameras().push_back({.zoom = 0.2, .depth = 1, .viewportSize = {20, 20}});

    for (int frame = 0; frame < 12; ++frame) {
        for (const NodeId sprite : sprites) {
            write(page.nodes, sprite,
                  {.position = {random.real(0, 99), random.real(0, 99)}, .frame = red});
        }
        scene.renderer().cameras()[0].position.x = frame;
        scene.render();
        CHECK(scene.stats().drawCalls >= 12);
        if (frame >= 2) CHECK(scene.stats().allocations == 0);
    }
}

}  // namespace quadrille::test
