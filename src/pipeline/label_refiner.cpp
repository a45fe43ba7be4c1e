#include "pipeline/label_refiner.h"

#include "forward/draw_list.h"
#include "scene/node_math.h"

namespace quadrille {
namespace {

// Labels this share of a view outside it are made along with those in it, so that scrolling does
// not pack the layer again for each new row.
constexpr double kMargin = 0.25;
// In texels. A larger label gets only its glyphs near the view, and past the second, softer ones.
constexpr double kWholeUpTo = 2e6;
constexpr double kMostTexels = 5e7;
// For so many looks a scale must hold before a zoom counts as over.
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

std::optional<LabelRefiner::Need> LabelRefiner::needOf(Layer& layer, Layer::MaskedNode use,
                                                       std::span<const Sight> sights) {
    const NodeBlock& b = nodes_.block(use.slot);
    auto& label = nodes_.data<Label>(use.slot);
    const Affine toCells =
        concatenate(nodes_.branch(b.parent[use.slot]).world, localTransform(b, use.slot));
    const double own = largestScale(toCells);
    // Most labels are whole and sharp already, and then it does not matter where they are.
    if (label.scale > 0 && label.calm >= kCalmLooks && label.covered == label.reach) {
        const bool isSharp =
            sights.size() == 1 && isNear(own * sights[0].scale, label.scale, kSameScale);
        if (isSharp || !label.followsScale) return std::nullopt;
    }
    const Box box = label.reach.transformed(toCells);
    // Filters can bring into view what lies outside it.
    const double beyond = layer.survey.hasFilters || layer.isUnderFilters ? kMaxFilterPadding : 1;
    double wanted = 0;
    Box seen;
    Box near;
    for (const Sight& sight : sights) {
        const Box area =
            sight.widened(use.isTilted || !layer.isFlat).grown(glm::dvec2(beyond / sight.scale));
        const Box wider = area.grown(sight.area.size() * kMargin);
        if (!(sight.mask & use.mask) || !wider.overlaps(box)) continue;
        wanted = std::max(wanted, sight.scale);
        near |= wider & box;
        if (area.overlaps(box)) seen |= area & box;
    }
    wanted *= own;
    if (!std::isnormal(wanted)) return std::nullopt;

    const double scale = chooseScale(label, wanted);
    layer.labelsAreZooming |= label.calm < kCalmLooks;
    if (scale == label.scale && label.covered == label.reach) return std::nullopt;
    const std::optional<Affine> toLabel = invert(toCells);
    if (!toLabel) return std::nullopt;
    const Box shown = seen.transformed(*toLabel) & label.reach;
    if (scale == label.scale && (!shown.hasArea() || label.covered.contains(shown)))
        return std::nullopt;
    const bool isSmall = areaOf(label.reach) * scale * scale <= kWholeUpTo;
    return Need{use.slot, scale, isSmall ? label.reach : near.transformed(*toLabel) & label.reach,
                seen.hasArea()};
}

void LabelRefiner::meet(const Need& need) {
    auto& label = nodes_.data<Label>(need.slot);
    label.scale = need.scale;
    label.covered = need.area;
    maker_.makeGlyphs(need.slot, std::min(need.scale, std::sqrt(kMostTexels / areaOf(need.area))),
                      need.area);
}

bool LabelRefiner::refine(Layer& layer, std::span<const Sight> sights) {
    const bool isSettled = layer.redo == Redo::Nothing && !layer.labelsAreZooming;
    if (layer.labels.empty() || (isSettled && std::ranges::equal(sights, layer.labelSights)))
        return false;
    layer.labelSights.assign(sights.begin(), sights.end());
    layer.labelsAreZooming = false;

    needs_.clear();
    for (const Layer::MaskedNode use : layer.labels) {
        if (const std::optional<Need> need = needOf(layer, use, sights)) needs_.push_back(*need);
    }
    if (std::ranges::none_of(needs_, &Need::isInView)) return false;
    for (const Need& need : needs_) meet(need);
    return true;
}

}  // namespace quadrille
