#include "queue/render_queue.h"

#include <catch2/catch_test_macros.hpp>

#include "queue/group_command_manager.h"

namespace quadrille {
namespace {

using Runs = std::vector<std::vector<Slot>>;

void push(RenderQueue& queue, const RenderCommand& command, Slot node) {
    queue.push(command, {&node, 1});
}

Runs runsOf(RenderQueue& queue) {
    Runs runs;
    queue.sort();
    for (uint32_t i = 0; i < queue.size(); ++i) {
        const std::span nodes = queue.nodesOf(queue[i]);
        runs.emplace_back(nodes.begin(), nodes.end());
    }
    return runs;
}

}  // namespace

TEST_CASE("the five buckets draw in order, and ties keep theirs") {
    RenderQueue queue;
    push(queue, {.inherited = {.globalZ = 2}}, 8);
    push(queue, {.inherited = {.globalZ = 1}}, 6);
    push(queue, {}, 5);
    push(queue, {.space = Space::Transparent3d}, 4);
    push(queue, {.inherited = {.globalZ = 1}}, 7);
    push(queue, {.inherited = {.globalZ = 9}, .space = Space::Opaque3d}, 3);
    push(queue, {.inherited = {.globalZ = -1}}, 2);
    push(queue, {.inherited = {.globalZ = -2}}, 1);

    CHECK(runsOf(queue) == Runs{{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}});
}

TEST_CASE("a group sorts by itself, and its queue is used again") {
    GroupCommandManager commands;
    std::vector<Slot> order;
    for (int round = 0; round < 2; ++round) {
        const auto add = [&](Slot node, double z) {
            commands.addCommand({.inherited = {.globalZ = z}}, {&node, 1});
        };
        commands.clear();
        commands.pushGroup({}, 1);
        add(3, 9);
        add(2, -9);
        commands.popGroup();
        add(4, 0);
        commands.sort();

        order.clear();
        commands.visit([&](const RenderCommand&, std::span<const Slot> nodes,
                           bool) { order.push_back(nodes[0]); },
                       [&] { order.push_back(kNoSlot); });
        CHECK(order == std::vector<Slot>{1, 2, 3, kNoSlot, 4});
        CHECK(commands.outermost()[0].queue == 1);
    }
}

TEST_CASE("quads with equal state are one command") {
    RenderQueue queue;
    push(queue, {}, 1);
    push(queue, {}, 2);
    push(queue, {.blend = BlendMode::Add}, 3);
    push(queue, {.type = CommandType::Triangles}, 4);
    push(queue, {.type = CommandType::Triangles}, 5);

    CHECK(runsOf(queue) == Runs{{1, 2}, {3}, {4}, {5}});
    queue.clear();
    CHECK(runsOf(queue).empty());
}

}  // namespace quadrille
