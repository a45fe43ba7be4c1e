#include "kinds/text/label_assembler.h"

#include "assembler/update_step.h"
#include "scene/marquee.h"
#include "scene/world_cache.h"

namespace quadrille {
namespace {

// A label that would need more texels gets softer glyphs.
constexpr double kMostTexels = 5e7;
// Between the two halves of a sweep, so that each of a few renderers has its turn.
constexpr uint32_t kSweepFrames = 4;

}  // namespace

template <class Visit>
void LabelAssembler::forEachLabel(Visit visit) {
    for (Slot slot = 0; slot < nodes_.slotCount(); ++slot) {
        const NodeBlock& b = nodes_.block(slot);
        if (b.kind[slot] == this && b.kindData[slot]) visit(slot, dataAt(b.kindData[slot]));
    }
}

void LabelAssembler::start(NodeStore& nodes, Slot slot) {
    nodes.editRenderData(slot);
    ensureData(nodes, slot).rich.spans.resize(1);
}

void LabelAssembler::dropGlyphs(Slot slot) {
    nodes_.editRenderData(slot).clear();
    nodes_.edit<Label>(slot).covered = {};
}

void LabelAssembler::layOut(Slot slot) {
    auto& label = nodes_.data<Label>(slot);
    dropGlyphs(slot);
    typesetter.forgetIfLarge();
    typesetter.layOut(label);
    // The list is of those that must hear when a texture changes.
    setMoving(nodes_, slot, std::ranges::any_of(label.rich.spans, [](const Span& span) {
                  return span.bitmap || span.picture.frame;
              }));
}

void LabelAssembler::reveal(Slot slot, uint32_t characters) {
    if (std::exchange(nodes_.data<Label>(slot).visibleCharacters, characters) != characters)
        dropGlyphs(slot);
}

void LabelAssembler::layOutAll() {
    typesetter.forget(true);
    forEachLabel([&](Slot slot, const Label& label) {
        if (label.followsScale && !label.layout.lines.empty()) layOut(slot);
    });
}

void LabelAssembler::followTextures() {
    const uint32_t seen = std::exchange(frameRevision_, frames_.revision());
    if (seen == frameRevision_) return;
    forEachMoving([&](Slot slot, Label& label) {
        for (const Span& span : label.rich.spans) {
            const SpriteFrame* frame = frames_.find(span.picture.frame);
            const bool isResized = frame && frame->revision > seen;
            if (isResized) typesetter.layOut(label);
            if (isResized || (label.hasGlyphs() && isLost(span))) return dropGlyphs(slot);
        }
    });
}

void LabelAssembler::tendAtlas() {
    if (framesToSweepEnd_ > 0) {
        if (--framesToSweepEnd_ > 0) return;
        atlas.finishSweep();
        forEachLabel([&](Slot slot, const Label& label) {
            if (!label.hasGlyphs()) nodes_.editRenderData(slot).lists = {};
        });
    } else if (atlas.isOverBudget()) {
        forEachLabel([&](Slot slot, Label& label) {
            if (label.hasGlyphs()) dropGlyphs(slot);
            label.countedQuads = 0;
        });
        atlas.startSweep();
        framesToSweepEnd_ = kSweepFrames;
    }
}

void LabelAssembler::moveNodes(const StartStep& /*step*/) {
    builder_.work = 0;
    builder_.painter.clearQueue();
    followTextures();
    tendAtlas();
}

void LabelAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    for (Slot slot = run.first; slot < run.end; ++slot) {
        RenderData& data = nodes_.editRenderData(slot);
        // Its record lies around its ink, and it is hit between its letters too.
        data.hitBounds = dataAt(run.block.kindData[slot]).layout.box;
        step.drawTriangles(run.block, slot, data.unitSquare());
    }
}

Box LabelAssembler::bounds(const Stores& stores, Slot slot) const {
    return stores.nodes.data<Label>(slot).layout.box;
}

Box LabelAssembler::worldInk(const Stores& stores, Slot slot, const WorldTransform& world) const {
    return typesetter.inkOf(stores.nodes.data<Label>(slot)).transformed(world.flat);
}

bool LabelAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    return bounds(stores, slot).contains({probe.point, probe.point});
}

bool LabelAssembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    return marquee.meets(bounds(stores, slot));
}

bool LabelAssembler::isLost(const Span& span) const {
    if (span.picture.frame) return !frames_.find(span.picture.frame);
    const BitmapFont* font = typesetter.fonts.bitmaps.find(span.bitmap);
    return span.bitmap && !(font && frames_.images().find(font->page));
}

// False if it must wait for its pieces.
bool LabelAssembler::make(const Job& job, UpdateStep& update) {
    const auto& [slot, scale, area, isInView, isZoomed] = job.need;
    auto& label = nodes_.data<Label>(slot);
    const double most = std::sqrt(kMostTexels / (area.size().x * area.size().y));
    RenderData& data = nodes_.editRenderData(slot);
    if (!builder_.build(label, {std::min(scale, most), area, job.isRough}, data)) return false;
    label.scale = scale;
    label.covered = area;
    label.isRough = job.isRough;
    if (const size_t quads = builder_.quadCount(); quads > label.countedQuads)
        atlas.countQuads(quads - std::exchange(label.countedQuads, quads));
    update.redraw(slot);
    for (const Span& span : label.rich.spans) {
        if (isLost(span) && !std::exchange(label.hasReportedLoss, true))
            host_.reportLoss(slot, !span.picture.frame);
    }
    return true;
}

// What is done for a label once the frame has no time left.
std::optional<LabelAssembler::Job> LabelAssembler::postpone(const GlyphNeed& need) {
    const auto& label = nodes_.data<Label>(need.slot);
    if (!need.isInView || label.covered.contains(need.area)) return std::nullopt;
    const bool isRescaled = label.scale > 0 && label.scale != need.scale;
    // Only a zoom makes text wait. New text is always drawn at once.
    if (!label.followsScale || !(need.isZoomed || isRescaled || label.isRough)) return Job{need};
    // It has lost its glyphs, or needs more, and most of the pictures for its last scale are kept.
    Job job{need,
            label.isRough || !(label.scale <= 2 * need.scale && need.scale <= 2 * label.scale)};
    if (!job.isRough) job.need.scale = label.scale;
    return job;
}

bool LabelAssembler::prepare(std::span<const ShownNode> labels, const PrepareStep& step) {
    bool comesAgain = false;
    needs_.clear();
    for (const ShownNode node : labels) {
        auto& label = nodes_.data<Label>(node.slot);
        if (const std::optional<GlyphNeed> need = findNeed(label, node, step))
            needs_.push_back(*need);
        comesAgain |= isZooming(label);
    }
    if (std::ranges::none_of(needs_, &GlyphNeed::isInView)) return comesAgain;

    waiting_.clear();
    for (const bool isInView : {true, false}) {
        for (const GlyphNeed& need : needs_) {
            if (need.isInView != isInView) continue;
            const bool hasTime = builder_.work < kWorkInFrame || (step.isFinal && isInView);
            const std::optional<Job> job = hasTime ? Job{need} : postpone(need);
            comesAgain |= !hasTime && isInView;
            if (job && !make(*job, step.update)) waiting_.push_back(*job);
        }
    }
    while (!waiting_.empty()) {
        builder_.painter.paintQueued();
        std::erase_if(waiting_, [&](const Job& job) { return make(job, step.update); });
    }
    return comesAgain;
}

}  // namespace quadrille
