// Draws a RenderScene through a View: models become draw items, and each stage turns the items that
// have a pass for it into stage items, which go to the device in order.
#pragma once

#include "forward/backdrop.h"
#include "forward/draw_list.h"

namespace quadrille {

// What a custom draw is told. JavaScript reads it as floats.
struct CustomFrame {
    glm::mat4 matrix;  // from the node's space to clip space
    glm::mat4 world;
    glm::mat4 viewProjection;
    glm::vec4 color;     // premultiplied
    glm::vec4 viewport;  // x, y from the top left, width, height in pixels
};

class CustomDrawer {
public:
    virtual ~CustomDrawer() = default;
    virtual void drawCustom(uint32_t subject, int32_t camera, const CustomFrame& frame) = 0;
};

class ForwardRenderer {
public:
    ForwardRenderer(gfx::Device& device, CustomDrawer& customDrawer);

    void beginFrame();
    // Before a target's views, once the device draws to it.
    void beginTarget(bool opaque) { backdrop_.begin(opaque); }
    void render(const RenderScene& scene, const View& view);

    uint32_t quadCount() const { return quadCount_; }

private:
    // One pass of a draw item. Custom draws and stencil actions have none.
    struct StageItem {
        const DrawItem* item = nullptr;
        const Pass* pass = nullptr;
    };

    void collectStageItems(std::span<const DrawItem> items, Stage stage);
    void submit(const StageItem& stageItem, const View& view);
    void drawModel(const DrawItem& item, const Pass& pass, const View& view);
    void drawCustom(const DrawItem& item, const View& view);
    void markRect(const DrawItem& item, const View& view);

    gfx::Device& device_;
    CustomDrawer& customDrawer_;
    ProgramCache programs_;
    Backdrop backdrop_;
    DrawList drawList_;
    RecyclePool<StageItem> stageItems_;
    uint32_t quadCount_ = 0;
};

}  // namespace quadrille
