#include "kinds/sprite/sprite_assembler.h"

#include "assembler/update_step.h"

namespace quadrille {

Animation& SpriteAssembler::animation(NodeStore& nodes, Slot slot) {
    SpriteExtras& extras = ensureData(nodes, slot);
    setMoving(nodes, slot, true);
    return extras.animation;
}

void SpriteAssembler::setMode(NodeStore& nodes, Slot slot, std::shared_ptr<SpriteMode> mode) {
    ensureData(nodes, slot).mode = std::move(mode);
    nodes.markDirty(slot, dirty::kContent);
}

SpriteMode* SpriteAssembler::modeOf(const NodeStore& nodes, Slot slot) {
    const bool hasExtras = nodes.block(slot).kindData[slot] != 0;
    return hasExtras ? nodes.data<SpriteExtras>(slot).mode.get() : nullptr;
}

void SpriteAssembler::advance(const AdvanceStep& step) {
    NodeStore& nodes = step.stores.nodes;
    forEachMoving([&](Slot slot, SpriteExtras& extras) {
        Animation& played = extras.animation;
        if (!played.playing || !step.renderer.owns(slot)) return;
        const uint32_t events = played.advance(step.seconds);
        if (events != 0 && played.reports) step.events.push_back({slot, events});
        if (!(events & animation_event::kFrame)) return;

        const FrameId frame = played.steps[played.index].frame;
        nodes.block(slot).frame[slot] = frame;
        nodes.markDirty(slot, dirty::kContent);
        // Or a destroyed texture would be reported at every step.
        played.playing &= step.stores.frames.find(frame) != nullptr;
    });
}

void SpriteAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    NodeBlock& b = run.block;
    for (Slot slot = run.first; slot < run.end; ++slot) {
        const SpriteFrame* frame = step.findFrame(b, slot);
        SpriteMode* mode = modeOf(step.stores.nodes, slot);
        if (!frame) {
            step.draw(b, slot, Geometry::None);
        } else if (!mode && !frame->layout.isPolygon()) {
            step.drawQuad(b, slot, *frame);
        } else {
            vertices_.clear();
            (mode ? *mode : polygon_)
                .updateRenderData({step.stores.nodes, slot, frame->layout}, vertices_);
            step.drawVertices(b, slot, *frame, vertices_);
        }
    }
}

Box SpriteAssembler::bounds(const Stores& stores, Slot slot) const {
    const NodeBlock& b = stores.nodes.block(slot);
    const SpriteFrame* frame = stores.frames.find(b.frame[slot]);
    if (!frame) return {};
    const Rect rect = spriteRect(b, slot, frame->layout);
    const SpriteMode* mode = modeOf(stores.nodes, slot);
    const std::optional<Box> own = mode ? mode->extent : std::nullopt;
    const glm::dvec2 scale = own ? rect.size / frame->layout.worldSize() : rect.size;
    return own.value_or(Box{{0, 0}, {1, 1}}).transformed(scaleAndMove(scale, rect.position));
}

}  // namespace quadrille
