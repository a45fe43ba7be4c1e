#include "forward/forward_renderer.h"

namespace quadrille {
namespace {

using Action = DrawItem::Action;

}  // namespace

ForwardRenderer::ForwardRenderer(gfx::Device& device, const MaterialStore& materials,
                                 RecordTables& tables, uint32_t quadsPerDraw)
    : device_(device),
      materials_(materials),
      programs_(device),
      backdrop_(device, programs_),
      filters_(device, programs_, materials),
      drawList_(device, materials, tables),
      models_(device, materials, programs_, tables, quadsPerDraw) {}

void ForwardRenderer::beginFrame(DrawLog* log) {
    log_ = log;
    drawList_.beginFrame();
    models_.beginFrame(log);
    customCalls_.clear();
    if (meshes_) meshes_->beginFrame();
    if (std::exchange(materialRevision_, materials_.revision()) != materials_.revision()) {
        programs_.collect(materials_);
        if (meshes_) meshes_->collect();
    }
}

void ForwardRenderer::render(const RenderScene& scene, const View& view) {
    const Box pixels = snapToPixels(view.viewport) & Box{{0, 0}, view.targetSize};
    if (!pixels.hasArea()) return;
    if (log_) log_->noteBreak(BreakReason::Camera);
    if (view.background.a > 0) backdrop_.cover(view.background, {}, {toScissor(pixels)});
    note(BreakReason::Background);

    open({view, pixels}, drawList_.build(scene, view));
    while (!levels_.empty()) {
        if (Level& level = levels_.back(); level.next < stageItems_.items().size()) {
            submit(stageItems_.items()[level.next++]);
            continue;
        }
        backdrop_.finish();
        note(BreakReason::Backdrop);
        const Level done = levels_.back();
        levels_.pop_back();
        stageItems_.truncate(done.first);
        if (done.filters) leaveFilters(done);
    }
}

// Meshes and filtered content go through every stage at once, at the point where a sprite would be
// drawn.
void ForwardRenderer::open(Level level, std::span<const DrawItem> items) {
    level.first = level.next = stageItems_.items().size();
    levels_.push_back(level);
    backdrop_.setArea(onTarget({toScissor(level.area)}).scissor);
    const std::span stages = level.view.stages;
    const bool hasUsual = std::ranges::count(stages, Stage::Transparent) > 0;
    for (const Stage stage : stages) {
        collectStageItems(items, stage, stage == (hasUsual ? Stage::Transparent : stages.back()));
    }
}

void ForwardRenderer::collectStageItems(std::span<const DrawItem> items, Stage stage,
                                        bool takesFilters) {
    const size_t first = stageItems_.items().size();
    bool drawsColor = false;
    for (size_t i = 0; i < items.size(); i += 1 + items[i].contentCount) {
        const DrawItem& item = items[i];
        const bool isDraw = item.action == Action::Draw;
        const bool isWhole = item.action == Action::Filter || item.action == Action::Meshes;
        const bool marksStencil = isDraw ? item.alphaThreshold > 0 : !isWhole;
        const size_t before = stageItems_.items().size();
        if (isWhole) {
            if (takesFilters) stageItems_.add() = {&item};
        } else if (!isDraw || item.model->as<model::Custom>()) {
            if (marksStencil || stage == Stage::Transparent) stageItems_.add() = {&item};
        } else {
            for (const Pass& pass : item.model->state.effect->passes) {
                if (marksStencil || pass.state.stage == stage) stageItems_.add() = {&item, &pass};
            }
        }
        drawsColor |= !marksStencil && stageItems_.items().size() > before;
    }
    if (!drawsColor) stageItems_.truncate(first);
}

void ForwardRenderer::submit(StageItem stageItem) {
    const DrawItem& item = *stageItem.item;
    switch (item.action) {
        case Action::Draw:
            stageItem.pass ? drawModel(item, *stageItem.pass) : drawCustom(item);
            break;
        case Action::ClearStencil:
            device_.clearStencil(onTarget(item.coverage).scissor);
            break;
        case Action::MarkAll:
            backdrop_.cover({}, {}, onTarget(item.coverage));
            break;
        case Action::MarkRect:
            markRect(item);
            break;
        case Action::Filter:
            enterFilters(item);
            break;
        case Action::Meshes:
            drawMeshes(item);
            break;
    }
    note(BreakReason::Clip, item.model);
}

void ForwardRenderer::enterFilters(const DrawItem& item) {
    backdrop_.finish();
    note(BreakReason::Backdrop);
    if (log_) log_->noteBreak(BreakReason::Filter);
    levels_.back().wasOpaque = backdrop_.isOpaque();
    backdrop_.begin(false);

    const FilterPicture picture = filters_.open(item.place.area);
    View view = levels_.back().view;
    view.targetSize = picture.span();
    view.targetOrigin = picture.area.low;
    view.toCanvas = false;
    open({view, picture.area, &item, picture}, {&item + 1, item.contentCount});
}

void ForwardRenderer::leaveFilters(const Level& inner) {
    const Model& model = *inner.filters->model;
    const auto& chain = *model.as<model::EnterFilters>();
    const FilterPicture result = filters_.apply(inner.picture, chain.filters, inner.filters->place);
    note(BreakReason::Filter, &model);

    const Level& outer = levels_.back();
    device_.divert(outer.picture.target, outer.view.targetSize);
    backdrop_.begin(outer.wasOpaque);
    backdrop_.setArea(onTarget({toScissor(outer.area)}).scissor);
    const gfx::BlendState blend = prepareBlend({}, model.state.blend);
    filters_.composite(result, outer.view, chain.opacity, blend, onTarget(inner.filters->coverage));
    note(BreakReason::Filter, &model);
}

// From the view's pixels to those of the level's target, and never outside the level's area.
gfx::Coverage ForwardRenderer::onTarget(gfx::Coverage coverage) const {
    const Level& level = levels_.back();
    const glm::dvec2 low(coverage.scissor.x, coverage.scissor.y);
    const Box kept =
        Box{low, low + glm::dvec2(coverage.scissor.z, coverage.scissor.w)} & level.area;
    coverage.scissor = {kept.low - level.view.targetOrigin, glm::max(kept.size(), 0.0)};
    return coverage;
}

gfx::BlendState ForwardRenderer::prepareBlend(const PassState& pass, BlendMode mode) {
    mode = pass.blendMode.value_or(mode);
    // Factors of the user's own may do anything at all, which is as bad as erasing.
    backdrop_.prepareFor(pass.blendFactors ? BlendMode::Erase : mode);
    note(BreakReason::Backdrop);
    return pass.blendFactors.value_or(blendState(mode));
}

void ForwardRenderer::drawModel(const DrawItem& item, const Pass& pass) {
    Level& level = levels_.back();
    const bool marksStencil = item.alphaThreshold > 0;
    const gfx::DepthState depth = marksStencil ? gfx::DepthState{} : pass.state.depth;
    if (depth.isOn() && !std::exchange(level.hasDepth, true)) device_.clearDepth();
    const gfx::DrawCall call{
        .blend = marksStencil ? gfx::BlendState{} : prepareBlend(pass.state, item.state.blend),
        .depth = depth,
        .cull = pass.state.cull,
        .coverage = onTarget(item.coverage),
    };
    models_.draw(item, drawList_.rangesOf(item), pass, level.view, call);
}

void ForwardRenderer::drawMeshes(const DrawItem& item) {
    Level& level = levels_.back();
    if (!meshes_)
        meshes_ =
            item.model->as<model::Meshes>()->makeDrawer(device_, materials_, programs_, backdrop_);
    if (meshes_->prepare(drawList_.runsOf(item), level.view)) {
        device_.divert(level.picture.target, level.view.targetSize);
        note(BreakReason::Shadows, item.model);
    }
    meshes_->draw(onTarget(item.coverage));
    note(BreakReason::Meshes, item.model);
    level.hasDepth = false;
}

void ForwardRenderer::drawCustom(const DrawItem& item) {
    const View& view = levels_.back().view;
    // It may blend in any way at all, which is as bad as erasing.
    backdrop_.prepareFor(BlendMode::Erase);
    note(BreakReason::Backdrop);
    if (log_) log_->noteBreak(BreakReason::Custom);
    const Affine viewProjection = concatenate(view.pixelsToClip(), view.worldToPixels);
    const CustomFrame frame{
        .matrix = toClip(item, view),
        .world = toMatrix(item.space.toWorld),
        .viewProjection = toMatrix(viewProjection),
        .color = item.model->pose.color,
        .viewport = toScissor(snapToPixels(view.viewport)) - glm::ivec4(view.targetOrigin, 0, 0),
    };
    device_.lendContext(onTarget(item.coverage), *this, customCalls_.size());
    customCalls_.push_back({item.model, view.camera, frame});
}

void ForwardRenderer::useContext(uint32_t ticket) {
    const auto& [model, camera, frame] = customCalls_[ticket];
    model->as<model::Custom>()->drawer->drawCustom(model->subject, camera, frame);
}

void ForwardRenderer::markRect(const DrawItem& item) {
    const View& view = levels_.back().view;
    const auto& clip = *item.model->as<model::EnterClip>();
    const Box& rect = clip.rect;
    Affine fromCentre = concatenate(toPixels(item, view), translation(rect.centre()));
    fromCentre[2] -= kClipNudge;
    const std::optional<Affine> toCentre = invert(concatenate(view.pixelsToClip(), fromCentre));
    if (!toCentre) return;

    const glm::mat4 matrix =
        item.space.isFlat ? toMatrix(*toCentre)
                          : unprojection(toClip(item, view) * toMatrix(translation(rect.centre())));
    const glm::vec2 half = rect.size() / 2.0;
    const glm::vec4 shape(half, std::min({clip.radius, half.x, half.y}), clip.inverted ? -1 : 1);
    const std::array<gfx::UniformValue, 2> uniforms{{
        {"qu_matrix", floatsOf(matrix)},
        {"qu_shape", floatsOf(shape)},
    }};
    device_.draw({
        .program = &programs_.get(rectMaskPass(), {}),
        .uniforms = uniforms,
        .coverage = onTarget(item.coverage),
        .count = 3,
    });
}

}  // namespace quadrille
