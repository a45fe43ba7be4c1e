#include "pipeline/animator.h"

#include "assembler/assembler.h"

namespace quadrille {

std::span<const AnimationEvent> Animator::advance(double seconds) {
    events_.clear();
    nodes_.animations().forEach([&](Animation& animation) {
        const Slot slot = animation.node;
        if (!animation.playing || !layers_.owns(slot)) return;
        const uint32_t events = animation.advance(seconds);
        if (events != 0 && animation.reports) events_.push_back({slot, events});
        if (!(events & animation_event::kFrame)) return;

        const FrameId frame = animation.steps[animation.index].frame;
        nodes_.block(slot).frame[slot] = frame;
        nodes_.markDirty(slot, dirty::kContent);
        // Or a destroyed texture would be reported at every step.
        animation.playing &= frames_.find(frame) != nullptr;
    });
    nodes_.eachFrame().forEach([&](Slot slot) {
        if (!layers_.owns(slot)) return;
        if (nodes_.block(slot).kind[slot] == NodeKind::Mesh) {
            const auto& solid = nodes_.data<Solid>(slot);
            const uint32_t events = solid.source->advance(seconds);
            if (events != 0) nodes_.markDirty(slot, dirty::kPosition);
            if (events > animation_event::kFrame && solid.reports)
                events_.push_back({slot, events});
            return;
        }
        const RenderData& data = nodes_.renderData(slot);
        const SpriteFrame* frame = frames_.find(nodes_.block(slot).frame[slot]);
        if (data.assembler && frame)
            data.assembler->advance({nodes_, slot, frame->layout}, seconds);
        const uint32_t events =
            data.quads ? data.quads->advance({nodes_, frames_, slot}, seconds) : 0;
        if (events != 0) events_.push_back({slot, events});
    });
    return events_;
}

}  // namespace quadrille
