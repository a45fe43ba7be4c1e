// Turns a RenderScene into the draws that one view needs. It leaves out what the view's mask, its
// viewport or a clip excludes, and works clips into scissor and stencil state.
//
// An upright rectangle is only a scissor. For any other rectangle, what is behind it is saved, and
// put back outside it afterwards, which gives a smooth edge. A stencil adds one to the stencil
// value of the pixels that it keeps, and its content is drawn where the value equals the number of
// such clips around it.
//
// A picture is one item, followed by those of its content, which is drawn into a target of its own
// and so starts outside every clip.
#pragma once

#include "forward/culler.h"
#include "forward/draw_joiner.h"
#include "forward/picture_drawer.h"

namespace quadrille {

inline constexpr uint32_t kMaxFilterDepth = 16;
// In pixels. Filters whose lengths add up to more, as under a deep zoom, stop growing.
inline constexpr double kMaxFilterPadding = 1024;

class DrawList {
public:
    DrawList(gfx::Device& device, const MaterialStore& materials, RecordTables& tables,
             PictureCache& cache)
        : device_(device),
          materials_(materials),
          cache_(cache),
          culler_(tables),
          joiner_(materials, culler_, ranges_) {}

    void beginFrame() { culler_.beginFrame(); }
    // The items last until the next call.
    std::span<const DrawItem> build(const RenderScene& scene, const View& view);
    std::span<const MeshRun> runsOf(const DrawItem& item) const {
        return std::span(runs_).subspan(item.ranges.first, item.ranges.end - item.ranges.first);
    }
    std::span<const EntryRange> rangesOf(const DrawItem& item) const {
        return std::span(ranges_).subspan(item.ranges.first, item.ranges.end - item.ranges.first);
    }
    std::span<const PictureQuad> quadsOf(const DrawItem& item) const {
        return std::span(quads_).subspan(item.ranges.first, item.ranges.end - item.ranges.first);
    }

private:
    struct Region {
        Box pixels;
        uint8_t level = 0;  // the stencil value inside it
        // Where its items begin, and where those of its content do.
        size_t firstItem = 0;
        size_t firstContent = 0;
        bool isClipped = false;
        uint32_t filterDepth = 0;
        uint32_t mask = UINT32_MAX;  // as in View; inside a node's mask, everything shows
        bool mayKeep = true;         // whether the pictures inside it may be
        bool measures = false;
        // If it does, as in a picture or a soft clip: the pixels of its content, seen or not, and
        // the most that a clip keeps.
        Box content;
        Box kept{glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)};
        // What a draw of unknown bounds is taken to cover: the viewport, and as much more as the
        // filters further out can bring into it. The second is for the next filters within.
        Box anywhere;
        Box anywhereWithin;
        // For a picture's own region, in pixels.
        std::optional<double> padding;
        bool readsAnywhere = false;
        std::optional<PictureCache::Likeness> likeness;  // if it is of a kind that can be kept
        bool isWorthKeeping = false;
        Placement space;

        // For a draw inside it.
        gfx::Coverage coverage() const;
    };

    Region regionWithin() const;
    void addAll(std::span<const Model> models, const Placement& space, bool retained);
    void add(const Model& model, const Placement& space, bool retained);
    DrawItem* addDraw(const Model& model, const Placement& space, bool retained);
    void addMeshes(const Model& model, const Placement& space);
    void addAction(DrawItem::Action action, gfx::StencilState stencil);
    void enterClip(const Model& model, const Placement& space);
    void saveBackdrop(const Model& model, const Placement& space, const Box& pixels);
    void restoreBackdrop(size_t saved, const Box& content);
    void markStencil(const Model& model, const Placement& space);
    void leaveClip();
    Box stencilPixels(const RenderScene& stencil, const Affine& toPixels, const Box& whole);

    // In draw_list_pictures.cpp.
    Box pixelsOf(const Model& model, const Placement& space);
    // The first of the models enters it. Returns how many of them it has dealt with.
    size_t enterPicture(std::span<const Model> models, const Placement& space);
    void addKept(const Model& model, const PictureCache::Answer& answer);
    Box addMask(const Model& model, const Region& picture, const Box& area);
    void leavePicture();

    gfx::Device& device_;
    const MaterialStore& materials_;
    PictureCache& cache_;
    Culler culler_;
    std::vector<EntryRange> ranges_;
    DrawJoiner joiner_;
    const View* view_ = nullptr;
    double pixel_ = 1;  // in the world
    RecyclePool<DrawItem> items_;
    std::vector<MeshRun> runs_;
    std::vector<PictureQuad> quads_;
    size_t keptEnd_ = 0;  // the number of items just after the last that kept pictures may join
    bool continuesMeshes_ = false;  // nothing has come since the last run
    std::vector<Region> regions_;   // the viewport, then each open group
};

// The pixels whose centres are inside a box.
Box snapToPixels(const Box& box);
// Those that a view may draw on.
Box pixelsIn(const View& view);

inline glm::ivec4 toScissor(const Box& pixels) {
    return {pixels.low, pixels.size()};
}

inline Box boxOf(glm::ivec4 scissor) {
    const glm::dvec2 low(scissor.x, scissor.y);
    return {low, low + glm::dvec2(scissor.z, scissor.w)};
}

}  // namespace quadrille
