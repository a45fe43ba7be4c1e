#include "queue/render_queue.h"

#include <catch2/catch_test_macros.hpp>

namespace quadrille {
namespace {

using Runs = std::vector<std::vector<Slot>>;

void push(RenderQueue& queue, const RenderCommand& command, Slot node) {
    queue.push(command, {&node, 1});
}

Runs runsOf(RenderQueue& queue) {
    Runs runs;
    queue.sort();
    queue.visit([&](const RenderCommand&, std::span<const Slot> nodes) {
        runs.emplace_back(nodes.begin(), nodes.end());
    });
    return runs;
}

}  // namespace

TEST_CASE("the five buckets draw in order, and ties keep theirs") {
    RenderQueue queue;
    push(queue, {.globalZ = 2}, 8);
    push(queue, {.globalZ = 1}, 6);
    push(queue, {}, 5);
    push(queue, {.space = Space::Transparent3d}, 4);
    push(queue, {.globalZ = 1}, 7);
    push(queue, {.globalZ = 9, .space = Space::Opaque3d}, 3);
    push(queue, {.globalZ = -1}, 2);
    push(queue, {.globalZ = -2}, 1);

    CHECK(runsOf(queue) == Runs{{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}});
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
