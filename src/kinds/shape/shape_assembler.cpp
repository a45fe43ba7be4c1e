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
    painted.leastScale = painted.mostScale = painted.evenResolution = 0;
    painted.isHeavy = painted.hasOldMarks = false;
    painted.details.clear();
}

void dropMarks(Slot slot, PaintedShape& painted, UpdateStep& step) {
    forgetMarks(painted);
    step.dropMarks(step.enter(slot), slot);
}

// Sets the range of scales of a shape whose one detail covers all of it. Returns whether that holds
// in any view and under any stretch, so that the detail need not be kept.
bool findRange(PaintedShape& painted, const Detail& detail) {
    const glm::dvec2 stretches = stretchesOf(detail.toPixels);
    const double most = stretches[0] * detail.mostZoom;
    const bool holdsForAny =
        detail.leastZoom == 0 && !painted.needsEvenScale && most > 1.5 * stretches[1];
    if (!holdsForAny && stretches[1] > 1.0001 * stretches[0]) return false;
    painted.leastScale = static_cast<float>(stretches[1] * detail.leastZoom);
    painted.mostScale = static_cast<float>(std::min(most, 1e30));
    painted.evenResolution = holdsForAny ? 0 : static_cast<float>(detail.resolution);
    return holdsForAny;
}

// Icons come in thousands, and small ones keep their marks while they are out of view.
bool isSmallIcon(const Shape& shape, double scale) {
    const glm::dvec2 size = shape.bounds().size();
    return shape.isIcon && std::max(size.x, size.y) * scale <= 2 * kLargestIcon;
}

// How nodes are scaled in the closest view. Neighbours mostly share a parent.
class Scales {
public:
    explicit Scales(const PrepareStep& step) : step_(step) {}

    // The most pixels to a unit.
    double of(const NodeBlock& b, Slot slot) {
        if (std::exchange(parent_, b.parent[slot]) != b.parent[slot]) {
            const Affine& world = step_.stores.nodes.branch(parent_).world;
            const double scale = largestScale(world);
            isParentEven_ = std::abs(glm::determinant(glm::dmat2(world))) > 0.999 * scale * scale;
            parentScale_ = step_.scale * scale;
        }
        const glm::dvec2 own = glm::abs(b.scale[slot]);
        isEven_ = isParentEven_ && own.x == own.y && !b.skewed[slot];
        return parentScale_ * std::max(own.x, own.y);
    }
    // For the last node, as in PaintedShape.
    float evenResolution() const { return isEven_ ? static_cast<float>(step_.evenResolution) : 0; }

private:
    const PrepareStep& step_;
    BranchId parent_ = kNoBranch;
    double parentScale_ = 0;
    bool isParentEven_ = false;
    bool isEven_ = false;
};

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
        // If as many take their place, the chunk need not be packed again.
        const uint32_t heads = step.stores.nodes.renderData(slot).marks.headCount;
        painted.hasOldMarks = heads > 0 && heads <= kHeavyTexels;
        painted.hasOldMarks ? step.awaitPrepare(run.block, slot) : step.dropMarks(run.block, slot);
    }
}

bool ShapeAssembler::prepare(std::span<const ShownNode> shapes, const PrepareStep& step) {
    const NodeStore& nodes = step.stores.nodes;
    Box area;
    bool isAnyInView = false;
    needs_.clear();
    Scales scales(step);
    double leastZoom = 0;
    double mostZoom = step.isShared ? 0 : Box::kFar;
    for (const ShownNode shown : shapes) {
        const Slot slot = shown.slot;
        const NodeBlock& b = nodes.block(slot);
        PaintedShape& painted = dataAt(b.kindData[slot]);
        if (freedomsOf(nodes, slot, painted.freedomsTaken) != painted.freedomsTaken) {
            painted.mostScale = 0;
            painted.details.clear();
        }
        const Shape& shape = painted.shape;
        const double scale = scales.of(b, slot);
        const bool isServed =
            scale >= painted.leastScale && scale < painted.mostScale &&
            (painted.evenResolution == 0 || painted.evenResolution == scales.evenResolution());
        if (isServed && (!painted.isHeavy || isSmallIcon(shape, scale))) {
            if (scale * leastZoom < painted.leastScale) leastZoom = painted.leastScale / scale;
            if (scale * mostZoom > painted.mostScale) mostZoom = painted.mostScale / scale;
            continue;
        }
        painted.shape.survey();
        const Affine toRecords = layerTransform(nodes, slot);
        const Box box = shape.bounds().grown(glm::dvec2(shape.hitReach())).transformed(toRecords);
        area |= box;
        // Its area alone does not say when it will next need a look.
        if (painted.isHeavy || shown.isTilted || shown.isDisplaced || shown.isIsolated ||
            shape.screenReach() > 32)
            mostZoom = 0;
        if (isServed && box.overlaps(step.sights[0].area)) continue;
        if (!inspect(shown, painted, toRecords, step)) continue;
        needs_.push_back(shown);
        isAnyInView |= views_.isInView();
    }
    // Those that are only near a view wait for one that is in it, so that a pan seldom packs a
    // chunk.
    for (const ShownNode shown : needs_) {
        PaintedShape& painted = dataAt(nodes.block(shown.slot).kindData[shown.slot]);
        if (isAnyInView) {
            inspect(shown, painted, layerTransform(nodes, shown.slot), step);
            paint(shown.slot, painted, step);
            // The next look finds what its new marks need.
            mostZoom = 0;
        } else if (painted.hasOldMarks) {
            dropMarks(shown.slot, painted, step.update);
        }
    }
    step.interest = {area, step.scale * leastZoom, step.scale * mostZoom};
    return false;
}

bool ShapeAssembler::inspect(ShownNode shown, PaintedShape& painted, const Affine& toRecords,
                             const PrepareStep& step) {
    views_.look(painted.shape, shown, toRecords, step, painted.isNew && isSlight(painted.shape));
    if (views_.isNear()) return !views_.areServedBy(painted.details, painted.needsEvenScale);
    painted.isNew = false;
    if (painted.isHeavy || painted.hasOldMarks) dropMarks(shown.slot, painted, step.update);
    return false;
}

void ShapeAssembler::paint(Slot slot, PaintedShape& painted, const PrepareStep& step) {
    NodeStore& nodes = step.stores.nodes;
    const Shape& shape = painted.shape;
    views_.plan(details_);
    const Box box =
        painter_.paintAll(step.stores.frames, shape, details_, freedomsOf(nodes, slot, UINT8_MAX));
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
    if (details_.size() == 1 && only.area.contains(shape.bounds()) && findRange(painted, only))
        return;
    painted.details = details_;
    painted.isHeavy = marks.heads.size() + marks.rest.size() > kHeavyTexels;
}

Box ShapeAssembler::bounds(const Stores& stores, Slot slot) const {
    Shape& shape = surveyedShape(stores, slot);
    if (!shape.exactBounds) shape.exactBounds = measureShape(shape, tracer_);
    return *shape.exactBounds;
}

Box ShapeAssembler::worldInk(const Stores& stores, Slot slot, const WorldTransform& world) const {
    return worldBounds(stores, slot, world)
        .grown(glm::dvec2(surveyedShape(stores, slot).screenReach()));
}

bool ShapeAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    return holdsPoint(surveyedShape(stores, slot), probe, tracer_);
}

bool ShapeAssembler::meets(const Stores& stores, Slot slot, const Marquee& marquee) const {
    return meetsMarquee(surveyedShape(stores, slot), marquee, tracer_);
}

}  // namespace quadrille
