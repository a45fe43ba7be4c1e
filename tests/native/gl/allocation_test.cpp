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

}  // namespace quadrille::test
