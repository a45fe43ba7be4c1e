#include "forward/forward_renderer.h"

#include <glm/gtc/type_ptr.hpp>

namespace quadrille {
namespace {

template <class T>
std::span<const float> floatsOf(const T& value) {
    return {glm::value_ptr(value), sizeof value / sizeof(float)};
}

Affine toPixels(const DrawItem& item, const View& view) {
    const bool fillsView = item.model->type == ModelType::ViewFill;
    if (!fillsView) return concatenate(view.worldToPixels, item.toWorld);
    const Box pixels = snapToPixels(view.viewport);
    return scaleAndMove(pixels.size(), pixels.low);
}

}  // namespace

ForwardRenderer::ForwardRenderer(gfx::Device& device, CustomDrawer& customDrawer)
    : device_(device),
      customDrawer_(customDrawer),
      programs_(device),
      backdrop_(device, programs_),
      drawList_(device) {}

void ForwardRenderer::beginFrame() {
    drawList_.beginFrame();
    quadCount_ = 0;
}

void ForwardRenderer::render(const RenderScene& scene, const View& view) {
    const Box pixels = snapToPixels(view.viewport) & Box{{0, 0}, view.targetSize};
    if (!pixels.hasArea()) return;
    backdrop_.setArea(toScissor(pixels));
    if (view.background.a > 0) backdrop_.cover(view.background, {}, {toScissor(pixels)});

    const std::span items = drawList_.build(scene, view);
    for (const Stage stage : view.stages) {
        collectStageItems(items, stage);
        for (const StageItem& stageItem : stageItems_.items()) submit(stageItem, view);
    }
    backdrop_.finish();
}

void ForwardRenderer::collectStageItems(std::span<const DrawItem> items, Stage stage) {
    stageItems_.reset();
    bool drawsColor = false;
    for (const DrawItem& item : items) {
        const bool isDraw = item.action == DrawItem::Action::Draw;
        const bool marksStencil = !isDraw || item.alphaThreshold > 0;
        const size_t before = stageItems_.items().size();
        if (!isDraw || item.model->type == ModelType::Custom) {
            if (marksStencil || stage == Stage::Transparent) stageItems_.add() = {&item};
        } else if (marksStencil) {
            stageItems_.add() = {&item, &item.model->material.effect->passes.front()};
        } else {
            for (const Pass& pass : item.model->material.effect->passes) {
                if (pass.stage == stage) stageItems_.add() = {&item, &pass};
            }
        }
        drawsColor |= !marksStencil && stageItems_.items().size() > before;
    }
    if (!drawsColor) stageItems_.reset();
}

void ForwardRenderer::submit(const StageItem& stageItem, const View& view) {
    const DrawItem& item = *stageItem.item;
    switch (item.action) {
        case DrawItem::Action::Draw:
            stageItem.pass ? drawModel(item, *stageItem.pass, view) : drawCustom(item, view);
            break;
        case DrawItem::Action::ClearStencil:
            device_.clearStencil(item.coverage.scissor);
            break;
        case DrawItem::Action::MarkAll:
            backdrop_.cover({}, {}, item.coverage);
            break;
        case DrawItem::Action::MarkRect:
            markRect(item, view);
            break;
    }
}

void ForwardRenderer::drawModel(const DrawItem& item, const Pass& pass, const View& view) {
    const Model& model = *item.model;
    const Material& material = model.material;
    const bool marksStencil = item.alphaThreshold > 0;
    if (!marksStencil) backdrop_.prepareFor(material.blend);

    std::array<glm::vec2, gfx::kTextureUnits> imageSizes{};
    for (size_t i = 0; i < material.imageCount; ++i) {
        imageSizes[i] = device_.images().find(material.units[i])->size;
    }
    const glm::mat4 matrix = toMatrix(concatenate(view.pixelsToClip(), toPixels(item, view)));
    const glm::vec4 settings(view.targetSize / 2.0, item.alphaThreshold,
                             model.pointSize * view.resolution);
    const std::array<gfx::UniformValue, 4> uniforms{{
        {"u_matrix", floatsOf(matrix)},
        {"u_imageSize", {&imageSizes[0].x, size_t{2} * material.imageCount}},
        {"u_settings", floatsOf(settings)},
        {"u_color", floatsOf(model.color)},
    }};

    device_.draw({
        .program = &programs_.get(pass, {material.imageCount, material.hasShapes, marksStencil}),
        .uniforms = uniforms,
        .images = material.images(),
        .table = model.cells ? model.cells->table : nullptr,
        .blend = blendState(material.blend),
        .coverage = item.coverage,
        .topology = item.input.topology,
        .vertices = item.input.vertices,
        .indices = item.input.indices,
        .first = item.input.first,
        .count = item.input.count,
    });
    quadCount_ += item.input.quads;
}

void ForwardRenderer::drawCustom(const DrawItem& item, const View& view) {
    // It may blend in any way at all, which is as bad as erasing.
    backdrop_.prepareFor(BlendMode::Erase);
    const Affine viewProjection = concatenate(view.pixelsToClip(), view.worldToPixels);
    const CustomFrame frame{
        .matrix = toMatrix(concatenate(viewProjection, item.toWorld)),
        .world = toMatrix(item.toWorld),
        .viewProjection = toMatrix(viewProjection),
        .color = item.model->color,
        .viewport = toScissor(snapToPixels(view.viewport)),
    };
    device_.lendContext(item.coverage);
    customDrawer_.drawCustom(item.model->subject, view.camera, frame);
    device_.reclaimContext();
}

void ForwardRenderer::markRect(const DrawItem& item, const View& view) {
    const Box& rect = item.model->bounds;
    const ClipShape& clip = item.model->clip;
    const Affine fromCentre = concatenate(toPixels(item, view), translation(rect.centre()));
    const std::optional<Affine> toCentre = invert(concatenate(view.pixelsToClip(), fromCentre));
    if (!toCentre) return;

    const glm::mat4 matrix = toMatrix(*toCentre);
    const glm::vec2 half = rect.size() / 2.0;
    const glm::vec4 shape(half, std::min({clip.radius, half.x, half.y}), clip.inverted ? -1 : 1);
    const std::array<gfx::UniformValue, 2> uniforms{{
        {"u_matrix", floatsOf(matrix)},
        {"u_shape", floatsOf(shape)},
    }};
    device_.draw({
        .program = &programs_.get(rectMaskPass(), {}),
        .uniforms = uniforms,
        .coverage = item.coverage,
        .count = 3,
    });
}

}  // namespace quadrille
