// The part of DrawList that finds how large a target each node's filters need.
#include "forward/draw_list.h"

namespace quadrille {
namespace {

// A user's filter may sample anywhere. It is given all of a node up to this size, even out of view.
constexpr double kWholeUpTo = 1024;

Box toWholePixels(const Box& box) {
    constexpr double kRounding = 1.0 / 64;
    return {glm::floor(box.low + kRounding), glm::ceil(box.high - kRounding)};
}

}  // namespace

// Where a model may draw.
Box DrawList::pixelsOf(const Model& model, const Placement& space) {
    if (!space.isFlat || model.pose.lift) return regions_.back().anywhere;
    const Affine toPixels = concatenate(view_->worldToPixels, space.toWorld);
    if (model.hasKnownBounds()) {
        const glm::dvec2 fringe(model.state.fringe(view_->resolution));
        return culler_.boundsOf(model).transformed(toPixels).grown(fringe);
    }
    const auto* primitive = model.as<model::Primitive>();
    if (!primitive) return regions_.back().anywhere;
    const glm::dvec2 margin(1 + primitive->pointSize * view_->resolution / 2);
    return primitive->bounds.transformed(concatenate(toPixels, model.pose.transform)).grown(margin);
}

void DrawList::enterFilters(const Model& model, const Placement& space) {
    const Region& outer = regions_.back();
    Region region{
        .firstItem = items_.items().size(),
        .firstContent = items_.items().size() + 1,
        .isClipped = outer.isClipped,
        .filterDepth = outer.filterDepth + 1,
        .anywhere = outer.anywhereWithin,
    };
    const auto& chain = *model.as<model::EnterFilters>();
    double units = 0;
    for (const MaterialId id : chain.filters) {
        const Material* filter = materials_.find(id);
        units += filter ? paddingOf(*filter) : 0;
        region.readsAnywhere |= filter && filter->effect;
    }
    const Affine toPixels = concatenate(view_->worldToPixels, space.toWorld);
    const double wanted = units * largestScale(toPixels);
    const double shrink = wanted > kMaxFilterPadding ? kMaxFilterPadding / wanted : 1;
    region.padding = std::ceil(wanted * shrink);
    region.anywhereWithin = region.anywhere.grown(glm::dvec2(*region.padding));

    if (region.filterDepth > kMaxFilterDepth) {
        device_.reportOnce({Status::FiltersTooDeep});
    } else if (outer.pixels.hasArea() && chain.opacity > 0) {
        const double reach = *region.padding + (region.readsAnywhere ? kWholeUpTo : 0);
        region.pixels = outer.pixels.grown(glm::dvec2(reach));
    }
    items_.add() = {
        .action = DrawItem::Action::Filter,
        .model = &model,
        .coverage = outer.coverage(),
        .place = {.toPixels = glm::dmat2(toPixels) * shrink, .padding = units},
    };
    regions_.push_back(region);
}

void DrawList::leaveFilters() {
    const Region region = regions_.back();
    regions_.pop_back();
    Region& outer = regions_.back();
    DrawItem& item = items_.items()[region.firstItem];
    const Box bounds =
        item.model->as<model::EnterFilters>()->fillsView ? regions_.front().pixels : region.content;
    const glm::dvec2 padding(*region.padding);
    Box area = toWholePixels(bounds).grown(padding);
    if (bounds.hasArea()) outer.content |= area;

    const glm::dvec2 size = bounds.size();
    if (!region.readsAnywhere || std::max(size.x, size.y) > kWholeUpTo) {
        area = area & outer.pixels.grown(padding);
    }
    // Only filters within filters, under a deep zoom, could outgrow a texture.
    const glm::dvec2 most(device_.maxTextureSize());
    area = area & Box{glm::floor(outer.pixels.centre() - most / 2.0),
                      glm::floor(outer.pixels.centre() + most / 2.0)};

    const Box shown = area & outer.pixels;
    if (!bounds.hasArea() || !region.pixels.hasArea() || !shown.hasArea()) {
        items_.truncate(region.firstItem);
        return;
    }
    item.coverage.scissor = toScissor(shown);
    item.place.area = area;
    item.place.bounds = bounds;
    item.place.isOpen = bounds.contains(region.anywhere);
    item.contentCount = static_cast<uint32_t>(items_.items().size() - region.firstContent);
}

}  // namespace quadrille
