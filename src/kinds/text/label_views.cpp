#include "kinds/text/label_views.h"

#include <numbers>

#include "forward/draw_list.h"
#include "scene/node_math.h"

namespace quadrille {
namespace {

// In texels. A larger label gets only its glyphs near the view.
constexpr double kWholeUpTo = 2e6;
// For so many frames a scale must hold before a zoom counts as over.
constexpr uint32_t kCalmLooks = 3;
constexpr double kHalfRootTwo = std::numbers::sqrt2 / 2;
constexpr double kSameScale = 1 + 1e-6;

bool isNear(double a, double b, double factor) {
    return a <= b * factor && b <= a * factor;
}

void followScale(Label& label, double wanted, bool isFinal) {
    if (!isNear(wanted, label.wanted, kSameScale)) {
        label.isGradual = isZooming(label) && isNear(wanted, label.wanted, 1.2);
        if (label.wanted > 0) label.calm = 0;
        label.wanted = wanted;
    } else if (isZooming(label)) {
        ++label.calm;
    }
    label.isGradual &= isZooming(label) && !isFinal;
}

// The exact scale, but for a gradual zoom, which goes by steps so as not to draw all text afresh on
// every frame.
double chooseScale(const Label& label) {
    if (!label.isGradual) return label.wanted;
    if (isNear(label.scale, label.wanted * 1.2, 1.25)) return label.scale;
    // The next power of the square root of two.
    int exponent = 0;
    const double fraction = std::frexp(label.wanted, &exponent);
    return std::ldexp(fraction == 0.5            ? 0.5
                      : fraction <= kHalfRootTwo ? kHalfRootTwo
                                                 : 1,
                      exponent);
}

}  // namespace

bool isZooming(const Label& label) {
    return label.calm < kCalmLooks;
}

std::optional<GlyphNeed> findNeed(Label& label, ShownNode node, const PrepareStep& step) {
    const std::span sights = step.sights;
    const bool isWhole = label.covered == label.reach && !label.isRough;
    if (isWhole && !label.followsScale && !isZooming(label)) return std::nullopt;
    const Affine toRecords = layerTransform(step.stores.nodes, node.slot);
    const double own = largestScale(toRecords);
    // Most labels are whole and sharp already, and then it does not matter where they are.
    if (isWhole && !isZooming(label) && sights.size() == 1 &&
        isNear(own * sights[0].scale, label.scale, kSameScale)) {
        return std::nullopt;
    }
    const Box box = label.reach.transformed(toRecords);
    const double beyond = node.isIsolated || step.isIsolated ? kMaxFilterPadding : 1;
    double closest = 0;
    Box seen;
    Box near;
    for (const Sight& sight : sights) {
        const Box area = node.isDisplaced ? box
                                          : sight.widened(node.isTilted || !step.isFlat)
                                                .grown(glm::dvec2(beyond / sight.scale));
        // Labels near a view are made along with those in it, so that scrolling does not pack a
        // chunk again for each new row.
        const Box wider = area.grown(sight.area.size() * Interest::kMargin);
        if (!(sight.mask & node.mask) || !wider.overlaps(box)) continue;
        closest = std::max(closest, sight.scale);
        near |= wider & box;
        if (area.overlaps(box)) seen |= area & box;
    }
    // One that is out of sight follows a zoom too, so that it knows of it when that brings it in.
    const double wanted = own * (closest > 0 || sights.empty() ? closest : sights[0].scale);
    if (!std::isnormal(wanted)) {
        label.calm = kCalmLooks;
        return std::nullopt;
    }
    followScale(label, label.followsScale ? wanted : 1, step.isFinal);
    if (closest == 0) return std::nullopt;

    const double scale = chooseScale(label);
    const bool isSharp = scale == label.scale && label.hasGlyphs() && !label.isRough;
    const std::optional<Affine> toLabel = invert(toRecords);
    if ((isSharp && isWhole) || !toLabel) return std::nullopt;
    const Box shown = seen.transformed(*toLabel) & label.reach;
    if (isSharp && (!shown.hasArea() || label.covered.contains(shown))) return std::nullopt;
    const glm::dvec2 texels = label.reach.size() * scale;
    const Box area =
        texels.x * texels.y <= kWholeUpTo ? label.reach : near.transformed(*toLabel) & label.reach;
    return GlyphNeed{node.slot, scale, area, seen.hasArea(), isZooming(label)};
}

}  // namespace quadrille
