#include "kinds/sprite/animation.h"

#include <catch2/catch_test_macros.hpp>

namespace quadrille {
namespace {

using namespace animation_event;

Animation threeSteps() {
    return {.steps = {{{}, 0.1}, {{}, 0.3}, {{}, 0.1}}, .playing = true};
}

}  // namespace

TEST_CASE("each step of an animation lasts for its own duration") {
    Animation animation = threeSteps();
    std::string shown;
    for (int tick = 0; tick < 31; ++tick) {
        shown += std::to_string(animation.index);
        animation.advance(1.0 / 60);
    }
    CHECK(shown == "000000" + std::string(18, '1') + "222222" + "0");
}

TEST_CASE("a very long step lands where many short ones would, and loops once") {
    Animation animation = threeSteps();
    CHECK(animation.advance(1e6 + 0.2) == (kFrame | kLoop));
    CHECK(animation.index == 1);
}

TEST_CASE("an animation that does not loop ends on its last frame, either way round") {
    Animation animation = threeSteps();
    animation.loops = false;
    CHECK(animation.advance(0.45) == kFrame);
    CHECK(animation.advance(9) == kComplete);
    CHECK(animation.index == 2);
    CHECK_FALSE(animation.playing);

    animation.speed = -2;
    animation.elapsed = 0;
    CHECK(animation.advance(0.25) == (kFrame | kComplete));
    CHECK(animation.index == 0);
}

}  // namespace quadrille
