#include "kinds/shape/fill_assembler.h"

#include "assembler/update_step.h"
#include "scene/marquee.h"

namespace quadrille {
namespace {

constexpr Box kUnitSquare{{0, 0}, {1, 1}};

// Nothing if it has no size, and fills each view.
std::optional<Box> placeOfFill(const NodeStore& nodes, Slot slot) {
    const glm::dvec2 size = nodes.block(slot).size[slot];
    if (std::isnan(size.x + size.y)) return std::nullopt;
    return Box{{0, 0}, size};
}

}  // namespace

void FillAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    for (Slot slot = run.first; slot < run.end; ++slot) {
        PaintedShape& painted = dataAt(run.block.kindData[slot]);
        painted.details.clear();
        painted.isHeavy = false;
        Detail detail{kUnitSquare};
        painter_.paintAll(step.stores.frames, surveyedShape(step.stores, slot), {&detail, 1}, 0);
        step.drawMarks(run.block, slot, painter_.writer.marks(),
                       placeOfFill(step.stores.nodes, slot));
    }
}

bool FillAssembler::prepare(std::span<const ShownNode> fills, const PrepareStep& step) {
    NodeStore& nodes = step.stores.nodes;
    double longest = 0;
    for (const ShownNode shown : fills) {
        const std::optional<Box> place = placeOfFill(nodes, shown.slot);
        if (!place) continue;
        const Affine toRecords =
            concatenate(layerTransform(nodes, shown.slot), scaleAndMove(place->high, {0, 0}));
        const double length = largestScale(toRecords);
        longest = std::max(longest, length);
        if (length * step.scale >= kPreciseSpan && step.knowsViewsOf(shown)) {
            cutToViews(shown, toRecords, step);
        } else if (nodes.data<PaintedShape>(shown.slot).isHeavy) {
            step.update.redraw(shown.slot);
        }
    }
    if (longest * step.scale < kPreciseSpan) step.interest = {{}, 0, kPreciseSpan / longest};
    return false;
}

void FillAssembler::cutToViews(ShownNode shown, const Affine& toRecords, const PrepareStep& step) {
    const Slot slot = shown.slot;
    auto& painted = step.stores.nodes.data<PaintedShape>(slot);
    views_.look(painted.shape, shown, toRecords, step, false);
    if (std::exchange(painted.isHeavy, true) && views_.areServedBy(painted.details, false)) return;
    NodeBlock& b = step.update.enter(slot);
    views_.plan(painted.details);
    if (painted.details.empty()) return step.update.dropMarks(b, slot);

    const Box box = painter_.paintAll(step.stores.frames, painted.shape, painted.details, 0);
    Marks& marks = painter_.writer.marks();
    marks.bounds = kUnitSquare;
    step.update.drawMarks(b, slot, marks, Box{box.low * b.size[slot], box.high * b.size[slot]});
}

Box FillAssembler::bounds(const Stores& stores, Slot slot) const {
    // The size may be negative, and a transform puts the corners in order.
    const std::optional<Box> place = placeOfFill(stores.nodes, slot);
    return place ? kUnitSquare.transformed(scaleAndMove(place->high, {0, 0})) : Box{};
}

bool FillAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    return !placeOfFill(stores.nodes, slot) ||
           bounds(stores, slot).contains({probe.point, probe.point});
}

bool FillAssembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    return !placeOfFill(stores.nodes, slot) || marquee.meets(bounds(stores, slot));
}

}  // namespace quadrille
