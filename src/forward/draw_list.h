// Turns a RenderScene into the draws that one view needs. It leaves out what the view's mask, its
// viewport or a clip excludes, and works clips into scissor and stencil state.
//
// An upright rectangle is only a scissor. Any other clip adds one to the stencil value of the
// pixels that it keeps, and its content is drawn where the value equals the number of such clips
// around it.
#pragma once

#include "forward/culler.h"
#include "forward/view.h"
#include "gfx/device.h"

namespace quadrille {

struct DrawItem {
    enum class Action : uint8_t {
        Draw,
        ClearStencil,
        MarkAll,   // applies the stencil state to the whole scissor
        MarkRect,  // or to where the model's rectangle clip keeps pixels
    };

    Action action = Action::Draw;
    const Model* model = nullptr;
    InputAssembler input;
    Affine toWorld{1.0};
    gfx::Coverage coverage;
    float alphaThreshold = 0;  // above zero for a part of a stencil
};

class DrawList {
public:
    explicit DrawList(gfx::Device& device) : culler_(device) {}

    void beginFrame() { culler_.beginFrame(); }
    // The items last until the next call.
    std::span<const DrawItem> build(const RenderScene& scene, const View& view);

private:
    struct Region {
        Box pixels;
        uint8_t level = 0;  // the stencil value inside it
        // Where its items begin, and where those of its content do.
        size_t firstItem = 0;
        size_t firstContent = 0;
    };

    void add(const Model& model, const Affine& sceneToWorld, bool retained);
    DrawItem* addDraw(const Model& model, const Affine& sceneToWorld, bool retained);
    void addAction(DrawItem::Action action, gfx::StencilState stencil);
    void enterClip(const Model& model, const Affine& toWorld);
    void markStencil(const Model& model, const Affine& toWorld);
    void leaveClip();

    Culler culler_;
    const View* view_ = nullptr;
    RecyclePool<DrawItem> items_;
    std::vector<Region> regions_;  // the viewport, then each open clip
};

// The pixels whose centres are inside a box.
Box snapToPixels(const Box& box);

inline glm::ivec4 toScissor(const Box& pixels) {
    return {pixels.low, pixels.size()};
}

}  // namespace quadrille
