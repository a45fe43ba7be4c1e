#include "kinds/sprite/sprite_assembler.h"

#include "assembler/update_step.h"

namespace quadrille {
namespace {

// Null unless the sprite shows triangles of the user's.
VertexData* geometryOf(const SpriteExtras& extras) {
    return extras.mode && extras.mode->showsGeometry() ? extras.geometry.get() : nullptr;
}

}  // namespace

Animation& SpriteAssembler::animation(NodeStore& nodes, Slot slot) {
    SpriteExtras& extras = ensureData(nodes, slot);
    setMoving(nodes, slot, true);
    return extras.animation;
}

void SpriteAssembler::setMode(NodeStore& nodes, Slot slot, std::shared_ptr<SpriteMode> mode) {
    ensureData(nodes, slot).mode = std::move(mode);
    nodes.markDirty(slot, dirty::kContent);
}

VertexData& SpriteAssembler::editGeometry(NodeStore& nodes, Slot slot) {
    std::unique_ptr<VertexData>& geometry = ensureData(nodes, slot).geometry;
    if (!geometry) geometry = std::make_unique<VertexData>();
    nodes.markDirty(slot, dirty::kContent);
    return *geometry;
}

SpriteMode* SpriteAssembler::modeOf(const NodeStore& nodes, Slot slot) {
    const bool hasExtras = nodes.block(slot).kindData[slot] != 0;
    return hasExtras ? nodes.data<SpriteExtras>(slot).mode.get() : nullptr;
}

void SpriteAssembler::advance(const AdvanceStep& step) {
    NodeStore& nodes = step.stores.nodes;
    forEachMoving([&](Slot slot, SpriteExtras& extras) {
        Animation& played = extras.animation;
        if (!played.playing || !step.owns(slot)) return;
        const uint32_t events = played.advance(step.secondsFor(slot));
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
    const auto modeAt = [&](Slot slot) {
        return b.kindData[slot] != 0 ? dataAt(b.kindData[slot]).mode.get() : nullptr;
    };
    const auto isQuad = [&](Slot slot, const SpriteFrame& frame) {
        return !modeAt(slot) && !frame.layout.isPolygon();
    };
    for (; (run.first = step.swapFrames(run, isQuad)) < run.end; ++run.first) {
        const Slot slot = run.first;
        const SpriteFrame* frame = step.findFrame(b, slot);
        if (!frame) {
            step.draw(b, slot, Geometry::None);
        } else if (isQuad(slot, *frame)) {
            step.drawQuad(b, slot, *frame);
        } else {
            const SpriteMode* mode = modeAt(slot);
            VertexData* geometry = mode ? geometryOf(dataAt(b.kindData[slot])) : nullptr;
            (mode ? *mode : polygon_)
                .draw({{step.stores.nodes, slot, frame->layout},
                       step,
                       b,
                       *frame,
                       vertices_,
                       geometry});
        }
    }
}

Box SpriteAssembler::bounds(const Stores& stores, Slot slot) const {
    const NodeBlock& b = stores.nodes.block(slot);
    const SpriteFrame* frame = stores.frames.find(b.frame[slot]);
    if (!frame) return {};
    const Rect rect = spriteRect(b, slot, frame->layout);
    const SpriteMode* mode = modeOf(stores.nodes, slot);
    const VertexData* own = mode ? geometryOf(stores.nodes.data<SpriteExtras>(slot)) : nullptr;
    if (!own) return Box::between(rect.position, rect.position + rect.size);
    const glm::dvec2 scale = rect.size / frame->layout.worldSize();
    return own->bounds().transformed(scaleAndMove(scale, rect.position));
}

std::optional<ImageTexel> SpriteAssembler::texelAt(const Stores& stores, Slot slot,
                                                   glm::dvec2 point) const {
    const NodeBlock& b = stores.nodes.block(slot);
    const SpriteFrame* frame = stores.frames.find(b.frame[slot]);
    if (!frame || modeOf(stores.nodes, slot) || frame->layout.isPolygon()) return std::nullopt;
    const Rect rect = spriteRect(b, slot, frame->layout);
    const glm::dvec2 uv = (point - rect.position) / rect.size;
    return ImageTexel{frame->source, glm::floor(frame->layout.uvToImage(uv)),
                      frame->stored.contains({uv, uv})};
}

}  // namespace quadrille
