// The part of DrawList that finds how large a target each isolated node needs, or shows its kept
// picture.
#include "forward/draw_list.h"
#include "forward/likeness.h"

namespace quadrille {
namespace {

// In pixels. A user's filter may sample anywhere, and is given all of a node up to this size, even
// out of view. So is a node that is to be kept.
constexpr double kWholeUpTo = 1024;

Box toWholePixels(const Box& box) {
    constexpr double kRounding = 1.0 / 64;
    return {glm::floor(box.low + kRounding), glm::ceil(box.high - kRounding)};
}

// Whether to draw all of a picture, when only some of it is shown.
bool isWorthDrawing(const Box& whole, const Box& shown) {
    const glm::dvec2 size = whole.size();
    const double most = std::max(kWholeUpTo * kWholeUpTo, 4 * shown.size().x * shown.size().y);
    return std::max(size.x, size.y) <= PictureCache::kLargestSide && size.x * size.y <= most;
}

}  // namespace

// Where a model may draw.
Box DrawList::pixelsOf(const Model& model, const Placement& space) {
    if (!space.isFlat || model.pose.lift) return regions_.back().anywhere;
    const Affine toPixels = concatenate(view_->worldToPixels, space.toWorld);
    if (model.hasKnownBounds()) {
        const glm::dvec2 fringe(model.state.fringe(view_->resolution));
        // A corner is rounded, and then a size.
        const Box bounds = culler_.boundsOf(model).grown(glm::dvec2(view_->roundsPixels ? 1 : 0));
        return bounds.transformed(toPixels).grown(fringe);
    }
    const auto* primitive = model.as<model::Primitive>();
    if (!primitive) return regions_.back().anywhere;
    const glm::dvec2 margin(1 + primitive->pointSize * view_->resolution / 2);
    return primitive->bounds.transformed(concatenate(toPixels, model.pose.transform)).grown(margin);
}

size_t DrawList::enterPicture(std::span<const Model> models, const Placement& space) {
    const Model& model = models.front();
    const auto& picture = *model.as<model::EnterPicture>();
    const Region& outer = regions_.back();
    const PictureSurvey survey = surveyPicture(models, space, *view_, materials_, device_.images());
    if (picture.opacity == 0 || (picture.hasMask && !picture.mask)) return survey.modelCount;
    PictureCache::Answer answer;
    if (survey.likeness && outer.mayKeep)
        answer = cache_.find(picture.key, *view_, *survey.likeness);
    if (answer.kept) {
        addKept(model, answer);
        return survey.modelCount;
    }

    Region region = regionWithin();
    region.firstContent = region.firstItem + 1;
    ++region.filterDepth;
    region.measures = true;
    region.anywhere = outer.anywhereWithin;
    region.space = space;
    if (outer.mayKeep) region.likeness = survey.likeness;
    region.isWorthKeeping = answer.isWorthKeeping && device_.drawsAll();
    // One that is kept must not keep the slight errors of those inside it.
    region.mayKeep &= !region.isWorthKeeping;
    double units = 0;
    for (const MaterialId id : picture.filters) {
        const Material* filter = materials_.find(id);
        units += filter ? paddingOf(*filter) : 0;
        region.readsAnywhere |= filter && filter->effect;
    }
    const Affine toPixels = concatenate(view_->worldToPixels, space.within(model).toWorld);
    const double wanted = units * largestScale(toPixels);
    const double shrink = wanted > kMaxFilterPadding ? kMaxFilterPadding / wanted : 1;
    region.padding = std::ceil(wanted * shrink);
    region.anywhereWithin = region.anywhere.grown(glm::dvec2(*region.padding));

    if (region.filterDepth > kMaxFilterDepth) {
        device_.reportOnce({Status::FiltersTooDeep});
    } else if (outer.pixels.hasArea()) {
        const bool wantsAll = region.readsAnywhere || region.isWorthKeeping;
        region.pixels =
            outer.pixels.grown(glm::dvec2(*region.padding + (wantsAll ? kWholeUpTo : 0)));
    }
    items_.add() = {
        .action = DrawItem::Action::Picture,
        .model = &model,
        .coverage = outer.coverage(),
        .place = {.toPixels = glm::dmat2(toPixels) * shrink, .padding = units},
    };
    regions_.push_back(region);
    return 1;
}

void DrawList::addKept(const Model& model, const PictureCache::Answer& answer) {
    Region& region = regions_.back();
    region.content |= answer.area;
    if (!answer.area.overlaps(region.pixels)) return;
    const PictureCache::Entry& kept = *answer.kept;
    const auto index = static_cast<uint32_t>(quads_.size());
    quads_.emplace_back(answer.area, kept.corner, kept.texel,
                        model.as<model::EnterPicture>()->opacity);

    const std::span items = items_.items();
    if (items.size() == keptEnd_ && items.size() > region.firstContent) {
        DrawItem& last = items.back();
        if (last.action == DrawItem::Action::KeptPictures && last.page == &kept.page->target &&
            last.ranges.end == index && last.coverage == region.coverage() &&
            last.model->state.blend == model.state.blend && !readsBackdrop(model.state.blend)) {
            last.ranges.end = index + 1;
            return;
        }
    }
    items_.add() = {.action = DrawItem::Action::KeptPictures,
                    .model = &model,
                    .ranges = {index, index + 1},
                    .coverage = region.coverage(),
                    .place = {.area = answer.area},
                    .page = &kept.page->target};
    keptEnd_ = items_.items().size();
}

// Returns the pixels that it may draw.
// NOLINTNEXTLINE(misc-no-recursion): masks nest only a few deep
Box DrawList::addMask(const Model& model, const Region& picture, const Box& area) {
    const auto& entering = *model.as<model::EnterPicture>();
    regions_.push_back({.pixels = area,
                        .firstContent = items_.items().size(),
                        .filterDepth = picture.filterDepth,
                        .mayKeep = false,
                        .measures = true,
                        .anywhere = picture.anywhereWithin,
                        .anywhereWithin = picture.anywhereWithin});
    Model placed{.pose = model.pose};
    placed.pose.transform = concatenate(entering.ownTransform, translation(entering.mask->origin));
    addAll(entering.mask->models.items(), picture.space.within(placed), false);
    joiner_.close(items_.items());
    continuesMeshes_ = false;
    const Box drawn = regions_.back().content;
    regions_.pop_back();
    return toWholePixels(drawn);
}

void DrawList::leavePicture() {  // NOLINT(misc-no-recursion)
    const Region region = regions_.back();
    regions_.pop_back();
    const Model& model = *items_.items()[region.firstItem].model;
    const auto& picture = *model.as<model::EnterPicture>();
    const Box bounds = picture.fillsView ? regions_.front().pixels : region.content;
    const glm::dvec2 padding(*region.padding);
    const size_t firstOfMask = items_.items().size();

    // What is worked on, and what comes of that.
    Box whole = toWholePixels(bounds).grown(padding);
    Box result = whole;
    if (picture.mask && bounds.hasArea()) {
        result = whole & addMask(model, region, whole & region.pixels);
        if (!region.readsAnywhere) whole = whole & result.grown(padding);
    }
    Region& outer = regions_.back();
    const bool isDrawn = bounds.hasArea() && result.hasArea();
    if (isDrawn) outer.content |= result;

    const glm::dvec2 size = bounds.size();
    const bool isReadWhole = region.readsAnywhere && std::max(size.x, size.y) <= kWholeUpTo;
    Box area = isReadWhole ? whole : whole & outer.pixels.grown(padding);
    // Only filters within filters, under a deep zoom, could outgrow a texture.
    const glm::dvec2 most(device_.maxTextureSize());
    area = area & Box{glm::floor(outer.pixels.centre() - most / 2.0),
                      glm::floor(outer.pixels.centre() + most / 2.0)};
    const Box shown = area & result & outer.pixels;
    if (!isDrawn || !region.pixels.hasArea() || !shown.hasArea()) {
        items_.truncate(region.firstItem);
        return;
    }

    DrawItem& item = items_.items()[region.firstItem];
    item.place.isOpen = !picture.filters.empty() && bounds.contains(region.anywhere);
    if (region.likeness) {
        PictureCache::Entry& entry = cache_.restart(picture.key, *view_, *region.likeness);
        // With a clear border, for when it is shown between pixels.
        const Box framed = whole.grown({1, 1});
        if (region.isWorthKeeping && !item.place.isOpen && region.pixels.contains(framed) &&
            isWorthDrawing(framed, shown)) {
            area = framed;
            item.keptAs = &entry;
        } else if (region.isWorthKeeping) {
            cache_.refuse(entry);
        }
    }
    item.coverage.scissor = toScissor(shown);
    item.place.area = area;
    item.place.bounds = bounds;
    item.contentCount = static_cast<uint32_t>(items_.items().size() - region.firstContent);
    item.maskCount = static_cast<uint32_t>(items_.items().size() - firstOfMask);
    keptEnd_ = 0;
}

}  // namespace quadrille
