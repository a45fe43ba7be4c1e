#include "forward/draw_list.h"

namespace quadrille {
namespace {

using Action = DrawItem::Action;
using Shape = model::EnterClip::Shape;
using gfx::StencilMode;

// In pixels. A quad that only touches the edge of an area is outside it, whatever the rounding.
constexpr double kTouching = 1.0 / 64;

}  // namespace

Placement Placement::within(const Model& model) const {
    const ModelPose& pose = model.pose;
    const glm::mat4 lifted = pose.lift ? toLens * *pose.lift : toLens;
    return {concatenate(toWorld, pose.transform), lifted * toMatrix(pose.transform, pose.scaleZ),
            isFlat && !pose.lift};
}

Box snapToPixels(const Box& box) {
    return {glm::ceil(box.low - 0.5), glm::ceil(box.high - 0.5)};
}

Box pixelsIn(const View& view) {
    return snapToPixels(view.viewport & view.limit) & Box{{0, 0}, view.targetSize};
}

std::span<const DrawItem> DrawList::build(const RenderScene& scene, const View& view) {
    view_ = &view;
    pixel_ = 1 / largestScale(view.worldToPixels);
    items_.reset();
    runs_.clear();
    quads_.clear();
    ranges_.clear();
    continuesMeshes_ = false;
    const Placement space{view.sceneToWorld, view.sceneToLens, view.isFlat};
    regions_.assign(1, {pixelsIn(view)});
    regions_[0].anywhere = regions_[0].anywhereWithin = regions_[0].pixels;
    regions_[0].mask = view.mask;
    addAll(scene.models.items(), space, false);
    joiner_.close(items_.items());
    return items_.items();
}

// NOLINTNEXTLINE(misc-no-recursion): a batch holds no batch, and masks nest only a few deep
void DrawList::addAll(std::span<const Model> models, const Placement& space, bool retained) {
    for (size_t i = 0; i < models.size(); ++i) {
        const Model& model = models[i];
        if (const auto* slice = model.as<model::Slice>()) {
            addAll(slice->scene->models.items().subspan(slice->first, slice->end - slice->first),
                   space.within(model), true);
        } else if (model.as<model::EnterPicture>()) {
            joiner_.close(items_.items());
            continuesMeshes_ = false;
            i += enterPicture(models.subspan(i), space) - 1;
        } else {
            add(model, space, retained);
        }
    }
}

DrawList::Region DrawList::regionWithin() const {
    const Region& outer = regions_.back();
    return {
        .firstItem = items_.items().size(),
        .isClipped = outer.isClipped,
        .filterDepth = outer.filterDepth,
        .mask = outer.mask,
        .mayKeep = outer.mayKeep,
        .measures = outer.measures,
        .anywhere = outer.anywhere,
        .anywhereWithin = outer.anywhereWithin,
    };
}

// NOLINTNEXTLINE(misc-no-recursion)
void DrawList::add(const Model& model, const Placement& space, bool retained) {
    const bool isBounded = model.hasKnownBounds() && space.isFlat;
    if (!isBounded && (model.mask & regions_.back().mask || model.isGroupEdge())) {
        joiner_.close(items_.items());
    }
    continuesMeshes_ &= model.as<model::Meshes>() != nullptr;
    if (model.as<model::EnterClip>()) {
        enterClip(model, space.within(model));
    } else if (model.as<model::LeaveGroup>()) {
        regions_.back().padding ? leavePicture() : leaveClip();
    } else if (model.mask & regions_.back().mask) {
        Region& region = regions_.back();
        if (region.measures) region.content |= pixelsOf(model, space);
        if (model.as<model::Meshes>()) return addMeshes(model, space);
        if (!region.pixels.hasArea() || !addDraw(model, space, retained)) return;
        if (view_->reorders && isBounded &&
            joiner_.offer(items_.items(), {pixel_, view_->resolution})) {
            items_.truncate(items_.items().size() - 1);
        }
    }
}

// All of a queue's runs are one item, so that they sort among each other.
void DrawList::addMeshes(const Model& model, const Placement& space) {
    if (!regions_.back().pixels.hasArea()) return;
    if (!std::exchange(continuesMeshes_, true)) {
        addAction(Action::Meshes, regions_.back().coverage().stencil);
        items_.items().back().model = &model;
        items_.items().back().ranges.first = static_cast<uint32_t>(runs_.size());
    }
    runs_.push_back({model.as<model::Meshes>()->meshes, space.toLens});
    items_.items().back().ranges.end = static_cast<uint32_t>(runs_.size());
}

// Null if none of it would show.
DrawItem* DrawList::addDraw(const Model& model, const Placement& space, bool retained) {
    const Region& region = regions_.back();
    Placement own = model.hasRecords() ? space : space.within(model);
    own.isFlat = (own.isFlat && !model.state.hasTilts) || model.fillsView();
    const Affine toPixels = concatenate(view_->worldToPixels, own.toWorld);
    EntryRanges ranges;

    if (model.hasKnownBounds() && own.isFlat) {
        using enum Culler::Effort;
        const std::optional<Affine> fromPixels = invert(toPixels);
        if (!fromPixels) return nullptr;
        const glm::dvec2 margin(model.state.fringe(view_->resolution) - kTouching);
        const Box area = region.pixels.grown(margin).transformed(*fromPixels);
        const auto effort = region.isClipped         ? Exact
                            : retained               ? Retained
                            : model.state.hasClips() ? Exact
                                                     : Spans;
        ranges = culler_.cull(model, area, effort, ranges_);
        if (ranges.count == 0) return nullptr;
    } else if (model.as<model::Entries>()) {
        ranges = culler_.cull(model, {}, Culler::Effort::None, ranges_);
    } else if (const auto* primitive = model.as<model::Primitive>()) {
        const glm::dvec2 margin(1 + primitive->pointSize * view_->resolution);
        const Box pixels = primitive->bounds.transformed(toPixels).grown(margin);
        if (primitive->input.count == 0 || (own.isFlat && !pixels.overlaps(region.pixels)))
            return nullptr;
    }
    return &(items_.add() = {Action::Draw, &model, ranges, own, region.coverage(), model.state});
}

gfx::Coverage DrawList::Region::coverage() const {
    if (!pixels.hasArea()) return {};
    return {toScissor(pixels), {level > 0 ? StencilMode::Test : StencilMode::Off, level}};
}

void DrawList::addAction(Action action, gfx::StencilState stencil) {
    items_.add() = {.action = action, .coverage = {toScissor(regions_.back().pixels), stencil}};
}

// The pixels that a stencil may mark, or `whole` if that cannot be known.
Box DrawList::stencilPixels(const RenderScene& stencil, const Affine& toPixels, const Box& whole) {
    Box bounds;
    const Affine fromRecords = concatenate(toPixels, translation(stencil.origin));
    for (const Model& model : stencil.models.items()) {
        if (!model.hasKnownBounds()) return whole;
        const glm::dvec2 fringe(1 + model.state.fringe(view_->resolution));
        bounds |= culler_.boundsOf(model).transformed(fromRecords).grown(fringe);
    }
    return bounds;
}

void DrawList::enterClip(const Model& model, const Placement& space) {
    const auto& clip = *model.as<model::EnterClip>();
    const Affine toPixels = concatenate(view_->worldToPixels, space.toWorld);
    const bool isRect = clip.shape == Shape::Rect;
    const bool hasShape =
        isRect ? clip.rect.hasArea() && invert(toPixels) : clip.stencil != nullptr;

    const Region& outer = regions_.back();
    Region region = regionWithin();
    region.pixels = outer.pixels;
    region.level = outer.level;
    region.isClipped = true;
    const bool isHard = isRect && clip.radius == 0 && space.isFlat && isUpright(toPixels);
    // Around the pixels that are partly or wholly inside its shape.
    Box inside = region.kept;
    if (!hasShape) {
        inside = {};
    } else if (space.isFlat) {
        inside = isRect ? clip.rect.transformed(toPixels).grown(glm::dvec2(isHard ? 0 : 0.499))
                        : stencilPixels(*clip.stencil, toPixels, inside);
        inside = snapToPixels(inside);
    }
    if (clip.shape != Shape::None && !clip.inverted) {
        region.kept = inside;
        region.pixels = region.pixels & inside;
    }
    regions_.push_back(region);

    if (hasShape && !isRect && region.pixels.hasArea()) markStencil(model, space);
    if (isRect && (!isHard || clip.inverted)) saveBackdrop(model, space, region.pixels & inside);
    regions_.back().firstContent = items_.items().size();
}

void DrawList::saveBackdrop(const Model& model, const Placement& space, const Box& pixels) {
    if (!pixels.hasArea()) return;
    regions_.back().measures = true;
    items_.add() = {.action = Action::SaveBackdrop,
                    .model = &model,
                    .space = space,
                    .coverage = {toScissor(pixels), regions_.back().coverage().stencil}};
}

// Only as much is saved as the content covers, and nothing if that is clear of the clip's edge.
void DrawList::restoreBackdrop(size_t saved, const Box& content) {
    DrawItem& save = items_.items()[saved];
    const auto& clip = *save.model->as<model::EnterClip>();
    const Box drawn = snapToPixels(content.grown({1, 1}));
    Box area = boxOf(save.coverage.scissor) & drawn;
    const std::optional<Affine> toClip =
        invert(concatenate(view_->worldToPixels, save.space.toWorld));
    const auto isInside = [&](uint32_t corner) {
        const glm::dvec2 point = glm::mix(area.low, area.high, glm::bvec2(unitCorner(corner)));
        return roundedRectHolds(clip.rect, clip.radius, apply(*toClip, point));
    };
    if (save.space.isFlat && toClip && !clip.inverted &&
        std::ranges::all_of(std::array{0U, 1U, 2U, 3U}, isInside))
        area = {};
    if (!area.hasArea()) {
        save.action = Action::None;
        return;
    }
    save.coverage.scissor = toScissor(area);
    DrawItem restore = save;
    restore.action = Action::RestoreBackdrop;
    items_.add() = restore;
}

void DrawList::markStencil(const Model& model, const Placement& space) {
    const auto& clip = *model.as<model::EnterClip>();
    const uint8_t outer = regions_.back().level;
    const auto inner = static_cast<uint8_t>(outer + 1);
    if (outer == 0) addAction(Action::ClearStencil, {});

    gfx::StencilState mark{StencilMode::Raise, outer};
    if (clip.inverted) {
        addAction(Action::MarkAll, mark);
        mark = {StencilMode::Lower, inner};
    }
    const Placement records = space.within({.pose = {translation(clip.stencil->origin)}});
    for (const Model& part : clip.stencil->models.items()) {
        DrawItem* item = addDraw(part, records, false);
        if (!item) continue;
        item->coverage.stencil = mark;
        // Whatever the threshold, a wholly transparent texel is not a part of the stencil.
        item->alphaThreshold = std::max(clip.alphaThreshold, 0.5F / 255);
    }
    regions_.back().level = inner;
}

void DrawList::leaveClip() {
    const Region& region = regions_.back();
    Region& around = regions_[regions_.size() - 2];
    const uint8_t outer = around.level;
    if (const Box shown = region.content & region.kept; shown.hasArea()) around.content |= shown;
    if (items_.items().size() == region.firstContent) {
        items_.truncate(region.firstItem);
    } else if (region.firstItem < region.firstContent &&
               items_.items()[region.firstItem].action == Action::SaveBackdrop) {
        restoreBackdrop(region.firstItem, region.content);
    } else if (region.level > outer && outer > 0) {
        // At the outermost level there is no need, as the next clip clears what it uses.
        addAction(Action::MarkAll, {StencilMode::Lower, region.level});
    }
    regions_.pop_back();
}

}  // namespace quadrille
