// Turns a RenderScene into the draws that one view needs. It leaves out what the view's mask, its
// viewport or a clip excludes, and works clips into scissor and stencil state.
//
// An upright rectangle is only a scissor. Any other clip adds one to the stencil value of the
// pixels that it keeps, and its content is drawn where the value equals the number of such clips
// around it.
//
// Filters are one item, followed by those of their content, which is drawn into a target of its own
// and so starts outside every clip.
#pragma once

#include "forward/culler.h"
#include "forward/draw_joiner.h"
#include "gfx/device.h"

namespace quadrille {

inline constexpr uint32_t kMaxFilterDepth = 16;
// In pixels. Filters whose lengths add up to more, as under a deep zoom, stop growing.
inline constexpr double kMaxFilterPadding = 1024;

class DrawList {
public:
    DrawList(gfx::Device& device, const MaterialStore& materials, RecordTables& tables)
        : device_(device),
          materials_(materials),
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

private:
    struct Region {
        Box pixels;
        uint8_t level = 0;  // the stencil value inside it
        // Where its items begin, and where those of its content do.
        size_t firstItem = 0;
        size_t firstContent = 0;
        bool isClipped = false;
        uint32_t filterDepth = 0;
        // Under filters: the pixels of its content, seen or not, and the most that a clip keeps.
        Box content;
        Box kept{glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)};
        // What a draw of unknown bounds is taken to cover: the viewport, and as much more as the
        // filters further out can bring into it. The second is for the next filters within.
        Box anywhere;
        Box anywhereWithin;
        // For the filters' own region, in pixels.
        std::optional<double> padding;
        bool readsAnywhere = false;

        // For a draw inside it.
        gfx::Coverage coverage() const;
    };

    void add(const Model& model, const Placement& space, bool retained);
    DrawItem* addDraw(const Model& model, const Placement& space, bool retained);
    void addMeshes(const Model& model, const Placement& space);
    void addAction(DrawItem::Action action, gfx::StencilState stencil);
    void enterClip(const Model& model, const Placement& space);
    void markStencil(const Model& model, const Placement& space);
    void leaveClip();
    Box pixelsOf(const Model& model, const Placement& space);
    Box stencilPixels(const RenderScene& stencil, const Affine& toPixels, const Box& whole);
    void enterFilters(const Model& model, const Placement& space);
    void leaveFilters();

    gfx::Device& device_;
    const MaterialStore& materials_;
    Culler culler_;
    std::vector<EntryRange> ranges_;
    DrawJoiner joiner_;
    const View* view_ = nullptr;
    double pixel_ = 1;  // in the world
    RecyclePool<DrawItem> items_;
    std::vector<MeshRun> runs_;
    bool continuesMeshes_ = false;  // nothing has come since the last run
    std::vector<Region> regions_;   // the viewport, then each open group
};

// The pixels whose centres are inside a box.
Box snapToPixels(const Box& box);

inline glm::ivec4 toScissor(const Box& pixels) {
    return {pixels.low, pixels.size()};
}

}  // namespace quadrille
