// Frames that a sprite shows in turn.
#pragma once

#include <vector>

#include "assembler/steps.h"

namespace quadrille {

struct Animation {
    struct Step {
        FrameId frame;
        double duration = 0;  // seconds, above zero
    };

    std::vector<Step> steps;
    uint32_t index = 0;
    double elapsed = 0;  // for which that step has been shown
    double speed = 1;    // below zero it plays backwards
    bool loops = true;
    bool playing = false;
    bool reports = false;  // whether anyone wants its events

    // Returns the bits of the events that it passed.
    uint32_t advance(double seconds);
};

}  // namespace quadrille
