// The part of ForwardRenderer that draws into other targets, or reads from its own.
#include "forward/forward_renderer.h"

namespace quadrille {

void ForwardRenderer::beginSamples(glm::ivec2 size, bool keeps) {
    if (!device_.antialiases) return;
    const Box whole{{0, 0}, size};
    // Nothing can be copied into samples, so what is to stay is drawn there.
    const FilterPicture old{keeps ? &pool_.take(size) : nullptr, whole};
    if (keeps) device_.copy(toScissor(whole), *old.target);
    targetSamples_ = &pool_.take(size, true);
    device_.divert(nullptr, {}, targetSamples_);
    if (!keeps) return;
    using enum gfx::BlendFactor;
    const PictureQuad quad(whole, {0, 0}, 1, 1);
    pictures_.draw({&quad, 1}, *old.target, {.targetSize = size, .toCanvas = false},
                   {.blend = {One, Zero, One, Zero}, .coverage = {toScissor(whole)}},
                   BlendMode::Normal, nullptr);
    note(BreakReason::Target);
    pool_.giveBack(*old.target);
}

void ForwardRenderer::endSamples(glm::ivec2 size) {
    if (!targetSamples_) return;
    device_.resolve({0, 0, size});
    device_.divert(nullptr);
    pool_.giveBack(*std::exchange(targetSamples_, nullptr));
}

// Of the present level. It has no target if none of the pixels are there.
FilterPicture ForwardRenderer::copyBackdrop(const Box& pixels) {
    backdrop_.finish();
    note(BreakReason::Backdrop);
    const Level& level = levels_.back();
    FilterPicture copy{.area = pixels & level.area, .isFlipped = level.view.toCanvas};
    if (!copy.area.hasArea()) return {};
    copy.target = &pool_.take(copy.size());
    device_.copy(onTarget({toScissor(copy.area)}).scissor, *copy.target);
    return copy;
}

void ForwardRenderer::enterPicture(const DrawItem& item) {
    backdrop_.finish();
    note(BreakReason::Backdrop);
    if (log_) log_->noteBreak(BreakReason::Filter);
    levels_.back().wasOpaque = backdrop_.isOpaque();
    const auto readsIt = [this](MaterialId id) {
        const Material* filter = materials_.find(id);
        return filter && filter->effect && filter->effect->readsBackdrop;
    };
    Level level{.item = &item};
    if (std::ranges::any_of(item.model->as<model::EnterPicture>()->filters, readsIt))
        level.backdrop = copyBackdrop(item.place.area);
    openPicture(level, {&item + 1, item.contentCount - item.maskCount});
}

void ForwardRenderer::openPicture(Level level, std::span<const DrawItem> items) {
    backdrop_.begin(false);
    level.area = level.item->place.area;
    level.picture = filters_.open(level.area);
    if (device_.antialiases) {
        level.samples = &pool_.take(level.picture.size(), true);
        device_.divert(level.picture.target, level.picture.target->size(), level.samples);
        device_.clearColor({});
    }
    level.view = levels_.back().view;
    level.view.targetSize = level.picture.span();
    level.view.targetOrigin = level.area.low;
    level.view.toCanvas = false;
    open(level, items);
}

void ForwardRenderer::leavePicture(const Level& inner) {
    const DrawItem& item = *inner.item;
    const auto& picture = *item.model->as<model::EnterPicture>();
    device_.resolve({0, 0, inner.picture.size()});
    if (inner.samples) pool_.giveBack(*inner.samples);
    const bool isMask = inner.masked.target != nullptr;
    const FilterPicture result =
        isMask ? filters_.applyMask(inner.masked, inner.picture, picture.masksByLuminance)
               : filters_.apply(inner.picture, picture.filters, item.place, inner.backdrop);
    note(BreakReason::Filter, item.model);
    if (inner.backdrop.target) pool_.giveBack(*inner.backdrop.target);
    if (picture.hasMask && !isMask) {
        const DrawItem* end = &item + 1 + item.contentCount;
        return openPicture({.item = &item, .masked = result}, {end - item.maskCount, end});
    }

    if (item.keptAs) cache_.keep(*item.keptAs, result);
    resume();
    const PictureQuad quad(result.area, {0, 0}, result.texel, picture.opacity);
    composite(item, {&quad, 1}, *result.target);
    pool_.giveBack(*result.target);
}

// Goes back to the present level, after one inside it.
void ForwardRenderer::resume() {
    const Level& level = levels_.back();
    device_.divert(level.picture.target, level.view.targetSize, level.samples);
    backdrop_.begin(level.wasOpaque);
    backdrop_.setArea(onTarget({toScissor(level.area)}).scissor);
}

void ForwardRenderer::composite(const DrawItem& item, std::span<const PictureQuad> quads,
                                const gfx::RenderTarget& source) {
    const BlendMode mode = item.model->state.blend;
    FilterPicture backdrop;
    if (readsBackdrop(mode)) {
        backdrop = copyBackdrop(snapToPixels(item.place.area) & boxOf(item.coverage.scissor));
        if (!backdrop.target) return;
    }
    const gfx::DrawCall call{.blend = prepareBlend({}, backdrop.target ? BlendMode::Normal : mode),
                             .coverage = onTarget(item.coverage)};
    pictures_.draw(quads, source, levels_.back().view, call, mode,
                   backdrop.target ? &backdrop : nullptr);
    note(BreakReason::Filter, item.model);
    if (backdrop.target) pool_.giveBack(*backdrop.target);
}

void ForwardRenderer::saveBackdrop(const DrawItem& item) {
    if (log_) log_->noteBreak(BreakReason::Clip);
    saved_.push_back(copyBackdrop(boxOf(item.coverage.scissor)));
}

void ForwardRenderer::restoreBackdrop(const DrawItem& item) {
    const FilterPicture before = saved_.back();
    saved_.pop_back();
    if (!before.target) return;
    // No blend factors mix two translucent pictures, so the shader reads both.
    const FilterPicture after = copyBackdrop(before.area);

    const View& view = levels_.back().view;
    const auto& clip = *item.model->as<model::EnterClip>();
    const double radius = std::min({clip.radius * 2.0, clip.rect.size().x, clip.rect.size().y}) / 2;
    const Affine toClipSpace = concatenate(view.pixelsToClip(), toPixels(item, view));
    const Affine toOwn = invert(toClipSpace).value_or(Affine(0.0));
    Box rect = clip.rect;
    if (item.space.isFlat) {
        // Sides that are far out of view would cost the near ones their precision.
        const Box near = Box{{-2, -2}, {2, 2}}.transformed(toOwn).grown(glm::dvec2(3 * radius));
        rect = {glm::clamp(rect.low, near.low, near.high),
                glm::clamp(rect.high, near.low, near.high)};
    }
    const glm::mat4 matrix =
        item.space.isFlat ? toMatrix(concatenate(translation(-rect.centre()), toOwn))
                          : unprojection(toClip(item, view) * toMatrix(translation(rect.centre())));
    const glm::vec4 shape(rect.size() / 2.0, radius, clip.inverted ? -1 : 1);
    const gfx::Coverage coverage = onTarget(item.coverage);
    const glm::ivec4 area = coverage.scissor;
    const glm::vec3 copy(area.x, view.toCanvas ? view.targetSize.y - area.y - area.w : area.y,
                         view.toCanvas ? -1 : 1);
    const std::array<gfx::UniformValue, 3> uniforms{{
        {"qu_matrix", floatsOf(matrix)},
        {"qu_shape", floatsOf(shape)},
        {"qu_copy", floatsOf(copy)},
    }};
    const std::array<const gfx::RenderTarget*, 2> drawn{before.target, after.target};
    using enum gfx::BlendFactor;
    device_.draw({
        .program = &programs_.get(restorePass(), {}),
        .uniforms = uniforms,
        .drawn = drawn,
        .blend = {One, Zero, One, Zero},
        .coverage = coverage,
        .count = 3,
    });
    pool_.giveBack(*before.target);
    pool_.giveBack(*after.target);
}

}  // namespace quadrille
