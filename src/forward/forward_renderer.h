// Draws a RenderScene through a View: models become draw items, and each stage turns the items that
// have a pass for it into stage items, which go to the device in order.
#pragma once

#include "forward/model.h"
#include "forward/view.h"
#include "gfx/device.h"
#include "material/program_cache.h"

namespace quadrille {

class ForwardRenderer {
public:
    explicit ForwardRenderer(gfx::Device& device) : device_(device), programs_(device) {}

    void render(const RenderScene& scene, const View& view);

private:
    // A model, with the values that all of its passes share.
    struct DrawItem {
        const Model* model = nullptr;
        std::array<float, size_t{2} * gfx::kTextureUnits> imageSizes{};
    };

    // One pass of a draw item.
    struct StageItem {
        const DrawItem* item = nullptr;
        gfx::Program* program = nullptr;
    };

    void collectDrawItems(const RenderScene& scene);
    void collectStageItems(Stage stage);
    void submit(const StageItem& stageItem, const View& view);

    gfx::Device& device_;
    ProgramCache programs_;
    RecyclePool<DrawItem> drawItems_;
    RecyclePool<StageItem> stageItems_;
};

}  // namespace quadrille
