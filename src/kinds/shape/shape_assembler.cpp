#include "kinds/shape/shape_assembler.h"

#include "assembler/update_step.h"
#include "kinds/shape/shape_queries.h"
#include "scene/marquee.h"

namespace quadrille {
namespace {

constexpr size_t kHeavyTexels = 64;

uint8_t freedomsOf(const NodeStore& nodes, Slot slot, uint8_t asked) {
    const NodeBlock& b = nodes.block(slot);
    if (asked == 0 || b.material(slot)) return 0;
    const BlendMode blend = b.blend[slot];
    const bool hides = (asked & freedom::kToOverlap) &&
                       (blend == BlendMode::Normal || blend == BlendMode::Erase) &&
                       worldColor(nodes, slot) >> 24U == 255;
    return asked & ((hides ? freedom::kToOverlap : 0) |
                    (blend == BlendMode::Normal ? freedom::kToMerge : 0));
}

// Such a shape costs less to paint at once than to keep looking at until it comes into view.
bool isSlight(const Shape& shape) {
    const size_t count = shape.surveys().size();
    return count <= 4 && std::ranges::all_of(std::span(shape.operations).first(count),
                                             [&](const Operation& operation) {
                                                 return soleOutlineOf(shape.numbersOf(operation)) ||
                                                        isOneSegment(shape.numbersOf(operation));
                                             });
}

void forgetMarks(PaintedShape& painted) {
    painted.settledScale = 0;
    painted.isHeavy = false;
    painted.restingScale = 0;
    painted.details.clear();
}

// Its marks are few enough to keep while it is out of view.
bool isWholeIcon(const PaintedShape& painted, double scale) {
    const Box& bounds = painted.shape.bounds();
    return painted.shape.isIcon && painted.details.size() == 1 &&
           painted.details.front().area.contains(bounds) &&
           std::max(bounds.size().x, bounds.size().y) * scale <= 2 * kLargestIcon;
}

Shape& surveyedShape(const Stores& stores, Slot slot) {
    Shape& shape = stores.nodes.data<PaintedShape>(slot).shape;
    shape.survey();
    return shape;
}

// Nothing if it has no size, and fills each view.
std::optional<Box> placeOfFill(const NodeStore& nodes, Slot slot) {
    const glm::dvec2 size = nodes.block(slot).size[slot];
    if (std::isnan(size.x + size.y)) return std::nullopt;
    return Box{{0, 0}, size};
}

}  // namespace

void ShapeAssembler::start(NodeStore& nodes, Slot slot) {
    nodes.editRenderData(slot);
    ensureData(nodes, slot);
}

void ShapeAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    for (Slot slot = run.first; slot < run.end; ++slot) {
        PaintedShape& painted = dataAt(run.block.kindData[slot]);
        forgetMarks(painted);
        painted.isNew = true;
        step.dropMarks(run.block, slot);
    }
}

bool ShapeAssembler::prepare(std::span<const ShownNode> shapes, const PrepareStep& step) {
    const NodeStore& nodes = step.stores.nodes;
    Interest interest{{}, Box::kFar};
    bool isAnyInView = false;
    needs_.clear();
    BranchId parent = kNoBranch;
    double parentScale = 0;
    bool isParentEven = false;
    double mostZoom = Box::kFar;
    for (const ShownNode shown : shapes) {
        const Slot slot = shown.slot;
        const NodeBlock& b = nodes.block(slot);
        PaintedShape& painted = dataAt(b.kindData[slot]);
        if (freedomsOf(nodes, slot, painted.freedomsTaken) != painted.freedomsTaken) {
            painted.settledScale = painted.restingScale = 0;
            painted.details.clear();
        }
        if (std::exchange(parent, b.parent[slot]) != b.parent[slot]) {
            parentScale = largestScale(nodes.branch(parent).world);
            const double area = glm::determinant(glm::dmat2(nodes.branch(parent).world));
            isParentEven = std::abs(area) > 0.999 * parentScale * parentScale;
        }
        const glm::dvec2 own = glm::abs(b.scale[slot]);
        const double scale = step.scale * parentScale * std::max(own.x, own.y);
        if (scale < painted.settledScale) {
            if (scale * mostZoom > painted.settledScale) mostZoom = painted.settledScale / scale;
            continue;
        }
        // Then this one number says how it is seen, and an icon that only moves needs no look.
        const bool isPlain =
            isParentEven && own.x == own.y && !b.skewed[slot] && step.sights.size() == 1;
        if (isPlain && std::abs(scale - painted.restingScale) < 1e-4 * scale) {
            mostZoom = 0;
            continue;
        }
        painted.restingScale = 0;
        if (inspect(shown, painted, step)) {
            needs_.push_back(shown);
            isAnyInView |= views_.isInView();
        } else if (isPlain && views_.isNear() && isWholeIcon(painted, scale)) {
            painted.restingScale = static_cast<float>(scale);
        }
        // Its area alone does not say when it will next need a look.
        const Shape& shape = painted.shape;
        if (painted.isHeavy || shown.isTilted || shown.isIsolated || shape.screenReach() > 32)
            mostZoom = 0;
        interest.area |= shape.bounds()
                             .grown(glm::dvec2(shape.hitReach()))
                             .transformed(layerTransform(nodes, slot));
    }
    interest.scale = step.isShared ? 0 : step.scale * mostZoom;
    // Those that are only near a view wait for one that is in it, so that a pan seldom packs a
    // chunk.
    for (size_t i = 0; i < needs_.size() && isAnyInView; ++i) {
        PaintedShape& painted = dataAt(nodes.block(needs_[i].slot).kindData[needs_[i].slot]);
        inspect(needs_[i], painted, step);
        paint(needs_[i].slot, painted, step);
        // The next look finds what its new marks need.
        interest.scale = 0;
    }
    step.interest = interest;
    return false;
}

bool ShapeAssembler::inspect(ShownNode shown, PaintedShape& painted, const PrepareStep& step) {
    painted.shape.survey();
    views_.look(painted.shape, shown, layerTransform(step.stores.nodes, shown.slot), step,
                painted.isNew && isSlight(painted.shape));
    if (views_.isNear()) return !views_.areServedBy(painted.details, painted.needsEvenScale);
    painted.isNew = false;
    if (painted.isHeavy) {
        forgetMarks(painted);
        step.update.dropMarks(step.update.enter(shown.slot), shown.slot);
    }
    return false;
}

void ShapeAssembler::paint(Slot slot, PaintedShape& painted, const PrepareStep& step) {
    NodeStore& nodes = step.stores.nodes;
    const Shape& shape = painted.shape;
    views_.plan(details_);
    Box box;
    for (const Detail& detail : details_) box |= detail.area;
    painter_.begin(step.stores.frames, box, freedomsOf(nodes, slot, UINT8_MAX));
    for (Detail& detail : details_) painter_.paint(shape, detail);
    if (painter_.destroyedFrame) step.update.reportDestroyedFrame(painter_.destroyedFrame);
    painted.isNew = false;
    ++paintings;

    Marks& marks = painter_.writer.marks();
    if (marks.heads.empty()) painter_.writer.placeholder();
    marks.summary.reach = static_cast<float>(shape.screenReach());
    NodeBlock& b = step.update.enter(slot);
    if (b.material(slot)) {
        const Box exact = bounds(step.stores, slot);
        if (exact.hasArea()) marks.bounds = exact;
    }
    step.update.drawMarks(b, slot, marks, box);
    nodes.editRenderData(slot).hitBounds =
        shape.hitReach() > 0 ? std::optional(box.grown(glm::dvec2(shape.hitReach())))
                             : std::nullopt;

    forgetMarks(painted);
    painted.freedomsTaken = painter_.freedomsTaken;
    painted.needsEvenScale = painter_.needsEvenScale;
    const Detail& only = details_.front();
    const glm::dvec2 stretches = stretchesOf(only.toPixels);
    const double mostScale = stretches[0] * only.mostZoom;
    if (details_.size() == 1 && only.leastZoom == 0 && only.area.contains(shape.bounds()) &&
        !painted.needsEvenScale && mostScale > 1.5 * stretches[1]) {
        painted.settledScale = static_cast<float>(std::min(mostScale, 1e30));
        return;
    }
    painted.details = details_;
    painted.isHeavy = marks.heads.size() + marks.rest.size() > kHeavyTexels;
}

Box ShapeAssembler::bounds(const Stores& stores, Slot slot) const {
    Shape& shape = surveyedShape(stores, slot);
    if (!shape.exactBounds) shape.exactBounds = measureShape(shape, tracer_);
    return *shape.exactBounds;
}

bool ShapeAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    return holdsPoint(surveyedShape(stores, slot), probe, tracer_);
}

bool ShapeAssembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    return meetsMarquee(surveyedShape(stores, slot), marquee, tracer_);
}

void FillAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    for (Slot slot = run.first; slot < run.end; ++slot) {
        Detail detail{{{0, 0}, {1, 1}}};
        painter_.begin(step.stores.frames, detail.area, 0);
        painter_.paint(surveyedShape(step.stores, slot), detail);
        step.drawMarks(run.block, slot, painter_.writer.marks(),
                       placeOfFill(step.stores.nodes, slot));
    }
}

Box FillAssembler::bounds(const Stores& stores, Slot slot) const {
    // The size may be negative, and a transform puts the corners in order.
    const std::optional<Box> place = placeOfFill(stores.nodes, slot);
    return place ? Box{{0, 0}, {1, 1}}.transformed(scaleAndMove(place->high, {0, 0})) : Box{};
}

bool FillAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    return !placeOfFill(stores.nodes, slot) ||
           bounds(stores, slot).contains({probe.point, probe.point});
}

bool FillAssembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    return !placeOfFill(stores.nodes, slot) || marquee.meets(bounds(stores, slot));
}

}  // namespace quadrille
