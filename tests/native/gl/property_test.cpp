#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cstdlib>

#include "support/random_world.h"

namespace quadrille::test {

TEST_CASE("random scenes under random edits match the naive renderer") {
    const bool aligned = GENERATE(true, false);
    const bool rich = GENERATE(false, true);
    const bool dressed = GENERATE(false, true);
    const char* requested = std::getenv("QUADRILLE_SEEDS");
    const int usual = dressed ? 10 : 20;
    const auto seeds =
        static_cast<uint32_t>(requested ? std::strtol(requested, nullptr, 10) : usual);
    constexpr int kFrames = 80;

    int64_t strictPixels = 0;
    RandomWorld::PickCounts picks;
    for (uint32_t seed = 1; seed <= seeds; ++seed) {
        RandomWorld world(seed, aligned, rich, dressed);
        for (int frame = 0; frame < kFrames; ++frame) {
            CAPTURE(aligned, rich, dressed, seed, frame);
            const auto [actual, expected] = world.draw();
            REQUIRE(expected.mismatch(actual) == "");
            strictPixels += expected.countDrawn(aligned ? 0 : 4);
            world.edit();
        }
        picks.all += world.pickCounts().all;
        picks.hits += world.pickCounts().hits;
        picks.stacks += world.pickCounts().stacks;
    }
    // The comparison means something only if the scenes cover a fair part of the picture.
    CHECK(strictPixels / (int64_t{seeds} * kFrames) > 400);
    CHECK(picks.hits > picks.all / 6);
    CHECK(picks.stacks > picks.all / 20);
}

}  // namespace quadrille::test
