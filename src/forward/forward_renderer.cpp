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
      pool_(device),
      filters_(device, programs_, materials, pool_),
      cache_(device),
      pictures_(device, programs_),
      drawList_(device, materials, tables, cache_),
      models_(device, materials, programs_, tables, quadsPerDraw) {}

void ForwardRenderer::beginFrame(DrawLog* log) {
    log_ = log;
    drawList_.beginFrame();
    models_.beginFrame(log);
    pictures_.beginFrame();
    customCalls_.clear();
    if (meshes_) meshes_->beginFrame();
    if (std::exchange(materialRevision_, materials_.revision()) != materials_.revision()) {
        programs_.collect(materials_);
        if (meshes_) meshes_->collect();
    }
}

void ForwardRenderer::endFrame() {
    pool_.trim();
    cache_.endFrame();
}

void ForwardRenderer::render(const RenderScene& scene, const View& view) {
    const Box pixels = pixelsIn(view);
    if (!pixels.hasArea()) return;
    if (log_) log_->noteBreak(BreakReason::Camera);
    if (view.background.a > 0) backdrop_.cover(view.background, {}, {toScissor(pixels)});
    note(BreakReason::Background);

    open({.view = view, .area = pixels, .samples = targetSamples_}, drawList_.build(scene, view));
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
        if (done.item) leavePicture(done);
    }
}

// Meshes and pictures go through every stage at once, at the point where a sprite would be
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
                                        bool takesWholes) {
    const size_t first = stageItems_.items().size();
    bool drawsColor = false;
    for (size_t i = 0; i < items.size(); i += 1 + items[i].contentCount) {
        const DrawItem& item = items[i];
        const bool isDraw = item.action == Action::Draw;
        const bool isWhole = item.action == Action::Picture ||
                             item.action == Action::KeptPictures || item.action == Action::Meshes;
        const bool marksStencil = isDraw ? item.alphaThreshold > 0 : !isWhole;
        const size_t before = stageItems_.items().size();
        if (isWhole) {
            if (takesWholes) stageItems_.add() = {&item};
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
        case Action::None:
            break;
        case Action::ClearStencil:
            device_.clearStencil(onTarget(item.coverage).scissor);
            break;
        case Action::MarkAll:
            backdrop_.cover({}, {}, onTarget(item.coverage));
            break;
        case Action::SaveBackdrop:
            saveBackdrop(item);
            break;
        case Action::RestoreBackdrop:
            restoreBackdrop(item);
            break;
        case Action::Picture:
            enterPicture(item);
            break;
        case Action::KeptPictures:
            composite(item, drawList_.quadsOf(item), *item.page);
            break;
        case Action::Meshes:
            drawMeshes(item);
            break;
    }
    note(BreakReason::Clip, item.model);
}

// From the view's pixels to those of the level's target, and never outside the level's area.
gfx::Coverage ForwardRenderer::onTarget(gfx::Coverage coverage) const {
    const Level& level = levels_.back();
    const Box kept = boxOf(coverage.scissor) & level.area;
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
        device_.divert(level.picture.target, level.view.targetSize, level.samples);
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

}  // namespace quadrille
