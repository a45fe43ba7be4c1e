#include "kinds/text/label_assembler.h"

#include "assembler/update_step.h"
#include "forward/draw_list.h"

namespace quadrille {
namespace {

// Labels this share of a view outside it are made along with those in it, so that scrolling does
// not pack a chunk again for each new row.
constexpr double kMargin = 0.25;
// In texels. A larger label gets only its glyphs near the view, and past the second, softer ones.
constexpr double kWholeUpTo = 2e6;
constexpr double kMostTexels = 5e7;
// For so many frames a scale must hold before a zoom counts as over.
constexpr uint32_t kCalmLooks = 3;
constexpr double kHalfRootTwo = std::numbers::sqrt2 / 2;
constexpr double kSameScale = 1 + 1e-6;

double areaOf(const Box& box) {
    return box.size().x * box.size().y;
}

bool isNear(double a, double b, double factor) {
    return a <= b * factor && b <= a * factor;
}

// The exact scale, but for a gradual zoom, which goes by steps so as not to draw all text afresh on
// every frame.
double chooseScale(Label& label, double wanted) {
    if (!label.followsScale) return 1;
    if (!isNear(wanted, label.wanted, kSameScale)) {
        label.isZooming = label.calm < kCalmLooks && isNear(wanted, label.wanted, 1.2);
        label.wanted = wanted;
        label.calm = 0;
    } else if (label.calm < kCalmLooks) {
        label.isZooming &= ++label.calm < kCalmLooks;
    }
    if (!label.isZooming) return label.wanted;
    if (isNear(label.scale, wanted * 1.2, 1.25)) return label.scale;
    // The next power of the square root of two.
    int exponent = 0;
    const double fraction = std::frexp(wanted, &exponent);
    return std::ldexp(fraction == 0.5            ? 0.5
                      : fraction <= kHalfRootTwo ? kHalfRootTwo
                                                 : 1,
                      exponent);
}

}  // namespace

void LabelAssembler::start(NodeStore& nodes, Slot slot) {
    nodes.editRenderData(slot);
    ensureData(nodes, slot);
}

void LabelAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    for (Slot slot = run.first; slot < run.end; ++slot) {
        Label& label = dataAt(run.block.kindData[slot]);
        RenderData& data = step.stores.nodes.editRenderData(slot);
        // Its record lies around its ink, and it is hit between its letters too.
        data.hitBounds = label.box;
        step.drawTriangles(run.block, slot, data.unitSquare());
    }
}

Box LabelAssembler::bounds(const Stores& stores, Slot slot) const {
    return stores.nodes.data<Label>(slot).box;
}

bool LabelAssembler::hit(const Stores& stores, Slot slot, const Probe& probe) const {
    return bounds(stores, slot).contains({probe.point, probe.point});
}

std::optional<LabelAssembler::Need> LabelAssembler::needOf(ShownNode use, const PrepareStep& step,
                                                           bool& isZooming) {
    const std::span sights = step.sights;
    auto& label = step.stores.nodes.data<Label>(use.slot);
    const Affine toRecords = layerTransform(step.stores.nodes, use.slot);
    const double own = largestScale(toRecords);
    // Most labels are whole and sharp already, and then it does not matter where they are.
    if (label.scale > 0 && label.calm >= kCalmLooks && label.covered == label.reach) {
        const bool isSharp =
            sights.size() == 1 && isNear(own * sights[0].scale, label.scale, kSameScale);
        if (isSharp || !label.followsScale) return std::nullopt;
    }
    const Box box = label.reach.transformed(toRecords);
    const double beyond = use.isFiltered || step.isFiltered ? kMaxFilterPadding : 1;
    double wanted = 0;
    Box seen;
    Box near;
    for (const Sight& sight : sights) {
        const Box area =
            sight.widened(use.isTilted || !step.isFlat).grown(glm::dvec2(beyond / sight.scale));
        const Box wider = area.grown(sight.area.size() * kMargin);
        if (!(sight.mask & use.mask) || !wider.overlaps(box)) continue;
        wanted = std::max(wanted, sight.scale);
        near |= wider & box;
        if (area.overlaps(box)) seen |= area & box;
    }
    wanted *= own;
    if (!std::isnormal(wanted)) return std::nullopt;

    const double scale = chooseScale(label, wanted);
    isZooming |= label.calm < kCalmLooks;
    if (scale == label.scale && label.covered == label.reach) return std::nullopt;
    const std::optional<Affine> toLabel = invert(toRecords);
    if (!toLabel) return std::nullopt;
    const Box shown = seen.transformed(*toLabel) & label.reach;
    if (scale == label.scale && (!shown.hasArea() || label.covered.contains(shown)))
        return std::nullopt;
    const bool isSmall = areaOf(label.reach) * scale * scale <= kWholeUpTo;
    return Need{use.slot, scale, isSmall ? label.reach : near.transformed(*toLabel) & label.reach,
                seen.hasArea()};
}

void LabelAssembler::meet(NodeStore& nodes, const Need& need) {
    auto& label = nodes.data<Label>(need.slot);
    label.scale = need.scale;
    label.covered = need.area;
    maker_.makeGlyphs(need.slot, std::min(need.scale, std::sqrt(kMostTexels / areaOf(need.area))),
                      need.area);
}

bool LabelAssembler::prepare(std::span<const ShownNode> labels, const PrepareStep& step) {
    bool isZooming = false;
    needs_.clear();
    for (const ShownNode use : labels) {
        if (const std::optional<Need> need = needOf(use, step, isZooming)) needs_.push_back(*need);
    }
    if (std::ranges::none_of(needs_, &Need::isInView)) return isZooming;
    for (const Need& need : needs_) {
        meet(step.stores.nodes, need);
        step.update.redraw(need.slot);
    }
    return isZooming;
}

}  // namespace quadrille
