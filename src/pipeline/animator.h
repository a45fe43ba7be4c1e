// Moves time on for one renderer's nodes. It only writes their properties, as a program would.
#pragma once

#include "pipeline/layer_set.h"

namespace quadrille {

struct AnimationEvent {
    Slot node;
    uint32_t events;  // bits from animation_event
};

class Animator {
public:
    Animator(const Stores& stores, const LayerSet& layers)
        : nodes_(stores.nodes), frames_(stores.frames), layers_(layers) {}

    std::span<const AnimationEvent> advance(double seconds);

private:
    NodeStore& nodes_;
    const FrameStore& frames_;
    const LayerSet& layers_;
    std::vector<AnimationEvent> events_;
};

}  // namespace quadrille
