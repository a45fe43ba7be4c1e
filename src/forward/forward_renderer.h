// Draws a RenderScene through a View: models become draw items, and each stage turns the items that
// have a pass for it into stage items, which go to the device in order.
#pragma once

#include "forward/backdrop.h"
#include "forward/draw_list.h"
#include "forward/draw_log.h"
#include "forward/model_drawer.h"

namespace quadrille {

class ForwardRenderer final : gfx::Borrower {
public:
    ForwardRenderer(gfx::Device& device, const MaterialStore& materials, RecordTables& tables,
                    uint32_t quadsPerDraw);

    // With a log, the frame's draws are noted in it.
    void beginFrame(DrawLog* log);
    // Before a target's views, once the device draws to it.
    void beginTarget(bool opaque) { backdrop_.begin(opaque); }
    void render(const RenderScene& scene, const View& view);
    // After a frame that drew the screen has been submitted.
    void endFrame() { filters_.endFrame(); }

    uint32_t quadCount() const { return models_.quadCount(); }
    ProgramCache& programs() { return programs_; }

private:
    // One pass of a draw item. Custom draws, filters and stencil actions have none.
    struct StageItem {
        const DrawItem* item = nullptr;
        const Pass* pass = nullptr;
    };

    // What is being drawn into: the view's own target, or that of some filters.
    struct Level {
        View view;
        Box area;
        const DrawItem* filters = nullptr;
        FilterPicture picture;
        // Its stage items are the last in the pool.
        size_t first = 0;
        size_t next = 0;
        bool wasOpaque = false;  // when it was left for a level inside it
        bool hasDepth = false;
    };

    // A custom draw, which waits until the device submits.
    struct CustomCall {
        const Model* model;
        int32_t camera;
        CustomFrame frame;
    };

    void open(Level level, std::span<const DrawItem> items);
    void collectStageItems(std::span<const DrawItem> items, Stage stage, bool takesFilters);
    void submit(StageItem stageItem);
    void enterFilters(const DrawItem& item);
    void leaveFilters(const Level& inner);
    void note(BreakReason reason, const Model* model = nullptr) {
        if (log_) log_->noteOther(reason, model);
    }
    gfx::Coverage onTarget(gfx::Coverage coverage) const;
    gfx::BlendState prepareBlend(const PassState& pass, BlendMode mode);
    void drawModel(const DrawItem& item, const Pass& pass);
    void drawMeshes(const DrawItem& item);
    void drawCustom(const DrawItem& item);
    void useContext(uint32_t ticket) override;
    void markRect(const DrawItem& item);

    gfx::Device& device_;
    const MaterialStore& materials_;
    ProgramCache programs_;
    Backdrop backdrop_;
    FilterRunner filters_;
    DrawList drawList_;
    std::unique_ptr<MeshDrawer> meshes_;
    ModelDrawer models_;
    std::vector<CustomCall> customCalls_;
    RecyclePool<StageItem> stageItems_;
    std::vector<Level> levels_;
    DrawLog* log_ = nullptr;
    uint32_t materialRevision_ = 0;
};

}  // namespace quadrille
