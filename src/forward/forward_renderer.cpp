#include "forward/forward_renderer.h"

#include <glm/gtc/type_ptr.hpp>

#include "forward/backdrop.h"

namespace quadrille {

void ForwardRenderer::render(const RenderScene& scene, const View& view) {
    collectDrawItems(scene);
    device_.beginPass(view.viewport, view.background);
    Backdrop backdrop(device_, programs_, view.background.a == 1);
    for (const Stage stage : view.stages) {
        collectStageItems(stage);
        for (const StageItem& stageItem : stageItems_.items()) {
            backdrop.prepareFor(stageItem.item->model->material.blend);
            submit(stageItem, view);
        }
    }
    backdrop.finish();
}

void ForwardRenderer::collectDrawItems(const RenderScene& scene) {
    drawItems_.reset();
    for (const Model& model : scene.items()) {
        DrawItem& item = drawItems_.add();
        item.model = &model;
        float* out = item.imageSizes.data();
        for (const gfx::ImageId image : model.material.images()) {
            const glm::vec2 size = device_.images().find(image)->size;
            *out++ = size.x;
            *out++ = size.y;
        }
    }
}

void ForwardRenderer::collectStageItems(Stage stage) {
    stageItems_.reset();
    for (const DrawItem& item : drawItems_.items()) {
        const Material& material = item.model->material;
        for (const Pass& pass : material.effect->passes) {
            if (pass.stage != stage) continue;
            stageItems_.add() = {&item, &programs_.get(pass, material.imageCount)};
        }
    }
}

void ForwardRenderer::submit(const StageItem& stageItem, const View& view) {
    const auto& [input, material] = *stageItem.item->model;
    const std::array<gfx::UniformValue, 2> uniforms{{
        {"u_viewProjection", {glm::value_ptr(view.viewProjection), 16}},
        {"u_imageSize", {stageItem.item->imageSizes.data(), size_t{2} * material.imageCount}},
    }};
    const std::array tables{input.source->origins, input.source->axes};
    device_.draw({
        .program = stageItem.program,
        .uniforms = uniforms,
        .images = material.images(),
        .tables = tables,
        .blend = blendState(material.blend),
        .vertices = input.source->vertices,
        .first = input.firstIndex,
        .count = input.indexCount,
    });
}

}  // namespace quadrille
