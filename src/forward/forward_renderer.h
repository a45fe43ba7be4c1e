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
    void endFrame();
    // Around a render texture's views, once the device draws to it. If the canvas is multisampled,
    // these make the texture so. `keeps` says that it is not about to be cleared.
    void beginSamples(glm::ivec2 size, bool keeps);
    void endSamples(glm::ivec2 size);
    void contextLost() { cache_.clear(); }
    // As in PictureCache.
    bool takeUnsettled() { return cache_.takeUnsettled(); }

    uint32_t quadCount() const { return models_.quadCount(); }
    ProgramCache& programs() { return programs_; }

private:
    // One pass of a draw item. Custom draws, pictures and stencil actions have none.
    struct StageItem {
        const DrawItem* item = nullptr;
        const Pass* pass = nullptr;
    };

    // What is being drawn into: the view's own target, or that of a picture or its mask.
    struct Level {
        View view;
        Box area;
        const DrawItem* item = nullptr;
        FilterPicture picture;
        gfx::RenderTarget* samples = nullptr;
        FilterPicture backdrop;  // for filters that read it
        FilterPicture masked;    // the finished picture, if this is its mask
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
    void collectStageItems(std::span<const DrawItem> items, Stage stage, bool takesWholes);
    void submit(StageItem stageItem);
    // In forward_renderer_pictures.cpp.
    void enterPicture(const DrawItem& item);
    void openPicture(Level level, std::span<const DrawItem> items);
    void leavePicture(const Level& inner);
    void resume();
    FilterPicture copyBackdrop(const Box& pixels);
    void composite(const DrawItem& item, std::span<const PictureQuad> quads,
                   const gfx::RenderTarget& source);
    void saveBackdrop(const DrawItem& item);
    void restoreBackdrop(const DrawItem& item);

    void note(BreakReason reason, const Model* model = nullptr) {
        if (log_) log_->noteOther(reason, model);
    }
    gfx::Coverage onTarget(gfx::Coverage coverage) const;
    gfx::BlendState prepareBlend(const PassState& pass, BlendMode mode);
    void drawModel(const DrawItem& item, const Pass& pass);
    void drawMeshes(const DrawItem& item);
    void drawCustom(const DrawItem& item);
    void useContext(uint32_t ticket) override;

    gfx::Device& device_;
    const MaterialStore& materials_;
    ProgramCache programs_;
    Backdrop backdrop_;
    TargetPool pool_;
    FilterRunner filters_;
    PictureCache cache_;
    PictureDrawer pictures_;
    DrawList drawList_;
    std::unique_ptr<MeshDrawer> meshes_;
    ModelDrawer models_;
    std::vector<CustomCall> customCalls_;
    RecyclePool<StageItem> stageItems_;
    std::vector<Level> levels_;
    std::vector<FilterPicture> saved_;  // behind each open clip that needs it
    gfx::RenderTarget* targetSamples_ = nullptr;
    DrawLog* log_ = nullptr;
    uint32_t materialRevision_ = 0;
};

}  // namespace quadrille
