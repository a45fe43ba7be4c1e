#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <random>

#include "kinds/clip/clip_assembler.h"
#include "scene/node_math.h"
#include "support/properties.h"

namespace quadrille::test {

TEST_CASE("a cycle is refused, and nothing changes") {
    Assembler plain;
    NodeStore nodes(plain);
    const NodeId a = nodes.create();
    const NodeId b = nodes.create();
    const NodeId c = nodes.create();
    REQUIRE(nodes.attach(b, a) == Status::Ok);
    REQUIRE(nodes.attach(c, b) == Status::Ok);

    CHECK(nodes.attach(a, c) == Status::WouldCreateCycle);
    CHECK(nodes.attach(b, c) == Status::WouldCreateCycle);
    CHECK(nodes.attach(c, c) == Status::WouldCreateCycle);
    CHECK(nodes.parentOf(a.slot()) == kNoSlot);
    CHECK(nodes.parentOf(b.slot()) == a.slot());
}

TEST_CASE("destroying takes the subtree, and old handles do not reach the slot's next node") {
    Assembler plain;
    NodeStore nodes(plain);
    const NodeId parent = nodes.create();
    const NodeId child = nodes.create();
    nodes.attach(child, parent);

    CHECK(nodes.destroy(parent) == Status::Ok);
    CHECK(nodes.liveCount() == 0);
    const NodeId reused = nodes.create();

    CHECK(reused.slot() == parent.slot());
    CHECK(nodes.destroy(parent) == Status::NodeDestroyed);
    CHECK(nodes.attach(reused, parent) == Status::NodeDestroyed);
    CHECK(nodes.detach(child) == Status::NodeDestroyed);
    CHECK(nodes.alive(reused));
}

TEST_CASE("a move is refused exactly when it makes a cycle or nests too many clips") {
    Assembler plain;
    NodeStore nodes(plain);
    ClipAssembler clipKind;
    std::vector<NodeId> all;
    for (int i = 0; i < 160; ++i) {
        all.push_back(nodes.create());
        if (i % 4 != 0) nodes.setKind(all.back(), clipKind);
    }
    // The clips from `slot` up to `top`, or to the root for kNoSlot. Null if `top` is not above it.
    const auto clipsUpTo = [&](Slot slot, Slot top) -> std::optional<uint32_t> {
        uint32_t clips = 0;
        for (; slot != kNoSlot; slot = nodes.parentOf(slot)) {
            clips += nodes.block(slot).kind[slot] == &clipKind ? 1 : 0;
            if (slot == top) return clips;
        }
        return top == kNoSlot ? std::optional(clips) : std::nullopt;
    };

    std::mt19937 random(1);  // NOLINT(cert-msc51-cpp,cert-msc32-c): the test must repeat
    int tooDeep = 0;
    for (int step = 0; step < 6000; ++step) {
        // Mostly neighbours, so that long chains form.
        const size_t index = 1 + random() % (all.size() - 1);
        const NodeId child = all[index];
        const NodeId parent = all[step % 50 == 0 ? random() % all.size() : index - 1];
        uint32_t below = 0;
        for (const NodeId node : all)
            below = std::max(below, clipsUpTo(node.slot(), child.slot()).value_or(0));
        const bool isTooDeep =
            below + clipsUpTo(parent.slot(), kNoSlot).value_or(0) > kMaxClipDepth;
        const Status expected = clipsUpTo(parent.slot(), child.slot()) ? Status::WouldCreateCycle
                                : isTooDeep                            ? Status::ClipsTooDeep
                                                                       : Status::Ok;
        REQUIRE(nodes.attach(child, parent) == expected);
        tooDeep += expected == Status::ClipsTooDeep ? 1 : 0;
    }
    CHECK(tooDeep > 0);
}

TEST_CASE("a slot can be used for ever, and its ids stay small") {
    Assembler plain;
    NodeStore nodes(plain);
    uint32_t largest = 0;
    for (int i = 0; i < 5000; ++i) {
        const NodeId node = nodes.create();
        largest = std::max(largest, node.bits);
        nodes.destroy(node);
    }
    CHECK(nodes.slotCount() == 1);
    CHECK(largest < 1U << 30U);
}

TEST_CASE("nodes past the limit are refused until one is freed") {
    Assembler plain;
    NodeStore nodes(plain, 2);
    const NodeId first = nodes.create();
    REQUIRE(nodes.create());

    CHECK_FALSE(nodes.create());
    nodes.destroy(first);
    CHECK(nodes.create());
}

TEST_CASE("a scene's root cannot be a child") {
    Assembler plain;
    NodeStore nodes(plain);
    const NodeId root = nodes.create();
    nodes.makeScene(root);

    CHECK(nodes.attach(root, nodes.create()) == Status::SceneRoot);
}

TEST_CASE("clips nest up to the limit, whichever end they are built from") {
    Assembler plain;
    NodeStore nodes(plain);
    ClipAssembler clipKind;
    const auto chain = [&](uint32_t length) {
        std::vector<NodeId> clips;
        for (uint32_t i = 0; i < length; ++i) {
            clips.push_back(nodes.create());
            nodes.setKind(clips.back(), clipKind);
            if (i > 0) REQUIRE(nodes.attach(clips[i], clips[i - 1]) == Status::Ok);
        }
        return clips;
    };
    const std::vector<NodeId> upper = chain(kMaxClipDepth);
    const std::vector<NodeId> lower = chain(10);

    CHECK(nodes.attach(lower.back(), upper.back()) == Status::ClipsTooDeep);
    CHECK(nodes.attach(lower.front(), upper[kMaxClipDepth - 10]) == Status::ClipsTooDeep);
    CHECK(nodes.attach(lower.front(), upper[kMaxClipDepth - 11]) == Status::Ok);
    CHECK(nodes.attach(nodes.create(), upper.back()) == Status::Ok);
}

TEST_CASE("points convert between a node and the world") {
    Assembler plain;
    NodeStore nodes(plain);
    const NodeId parent = nodes.create();
    const NodeId child = nodes.create();
    nodes.attach(child, parent);
    write(nodes, parent,
          {.position = {100, 50}, .rotation = std::numbers::pi / 2, .scale = {2, 2}});
    write(nodes, child, {.position = {10, 0}});

    const glm::dvec2 world = toGlobal(nodes, child.slot(), {0, 5});
    const glm::dvec2 local = toLocal(nodes, child.slot(), {90, 70}).value_or(glm::dvec2(-1));

    CHECK(world.x == Catch::Approx(90));
    CHECK(world.y == Catch::Approx(70));
    CHECK(local.x == Catch::Approx(0).margin(1e-12));
    CHECK(local.y == Catch::Approx(5));
    write(nodes, parent, {.scale = {0, 1}});
    CHECK_FALSE(toLocal(nodes, child.slot(), {0, 0}));
}

}  // namespace quadrille::test
