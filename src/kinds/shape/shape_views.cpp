#include "kinds/shape/shape_views.h"

#include "forward/draw_list.h"

namespace quadrille {
namespace {

// A large shape is painted for this share of a view's size beyond each of its sides.
constexpr double kRoomToPan = 0.5;
// The shader tells views apart by whole levels.
constexpr double kLevelsApart = 2;

}  // namespace

void ShapeViews::look(const Shape& shape, ShownNode shown, const Affine& toRecords,
                      const PrepareStep& step, bool isAhead) {
    views_.clear();
    isInView_ = false;
    isShared_ = step.isShared;
    const Box& bounds = shape.bounds();
    const Box box = bounds.grown(glm::dvec2(shape.hitReach())).transformed(toRecords);
    const bool isUnknown = !step.knowsViewsOf(shown);
    const double padding = shown.isIsolated || step.isIsolated ? kMaxFilterPadding : 2;
    for (const Sight& sight : step.sights) {
        const Box seen = sight.area.grown(
            glm::dvec2((padding + shape.screenReach() * sight.resolution) / sight.scale));
        const glm::dvec2 size = sight.area.size();
        const bool isSmall = box.size().x <= size.x && box.size().y <= size.y;
        const bool isWhole = isUnknown || (isAhead && isSmall);
        if (!(sight.mask & shown.mask) || box.containsNothing()) continue;
        if (!isWhole && (seen.grown(size * Interest::kMargin) & box).containsNothing()) continue;
        const std::optional<Affine> toNode = invert(toRecords);
        View view{bounds, bounds, sight.toPixels * glm::dmat2(toRecords), sight.resolution};
        view.level = Levels::of(view.toPixels);
        if (!toNode || !(view.level > 0 && view.level < Levels::kEnd)) continue;

        const bool isSeen = isWhole || !(seen & box).containsNothing();
        isInView_ |= isSeen;
        if (!isWhole) view.seen = isSeen ? seen.transformed(*toNode) & bounds : Box{};
        if (!isWhole && !isSmall) {
            const Box wanted = seen.grown(size * kRoomToPan).transformed(*toNode);
            // Only its width for the pointer may be near.
            view.wanted = {glm::clamp(wanted.low, bounds.low, bounds.high),
                           glm::clamp(wanted.high, bounds.low, bounds.high)};
        }
        add(view, isUnknown);
    }
}

void ShapeViews::add(const View& view, bool joinsAll) {
    const auto alike = std::ranges::find_if(views_, [&](const View& other) {
        return joinsAll || std::abs(other.level - view.level) < kLevelsApart;
    });
    if (alike == views_.end()) {
        views_.insert(std::ranges::upper_bound(views_, view.level, {}, &View::level), view);
        return;
    }
    alike->seen |= view.seen;
    alike->wanted |= view.wanted;
    if (joinsAll && view.level > alike->level) *alike = view;
}

bool ShapeViews::areServedBy(std::span<const Detail> details, bool needsEvenScale) const {
    return std::ranges::all_of(views_, [&](const View& view) {
        const auto detail = std::ranges::find_if(details, [&](const Detail& each) {
            return view.level > each.levels.first + 0.25 && view.level < each.levels.end - 0.25;
        });
        if (detail == details.end() || detail->resolution != view.resolution) return false;
        const glm::dvec2 zoom = stretchesOf(view.toPixels * glm::inverse(detail->toPixels));
        return (zoom[0] >= detail->leastZoom || isShared_) && zoom[1] <= detail->mostZoom &&
               (!needsEvenScale || zoom[1] < 1.001 * zoom[0]) &&
               (view.seen.containsNothing() || detail->area.contains(view.seen));
    });
}

void ShapeViews::plan(std::vector<Detail>& details) const {
    details.clear();
    for (size_t i = 0; i < views_.size(); ++i) {
        const View& view = views_[i];
        details.push_back({withArea(view.wanted, view.toPixels), view.toPixels, view.resolution});
        if (i == 0) continue;
        const auto between =
            static_cast<uint32_t>(std::lround((views_[i - 1].level + view.level) / 2));
        details[i - 1].levels.end = details[i].levels.first = between;
    }
}

}  // namespace quadrille
