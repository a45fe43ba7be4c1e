// Turns one pass of a model into draw calls: it chooses the shader's variant, and gives it its
// uniforms, tables and geometry.
#pragma once

#include "forward/draw_log.h"
#include "forward/entry_drawer.h"

namespace quadrille {

// From an item's own space to the view's pixels, and to GL's clip space.
Affine toPixels(const DrawItem& item, const View& view);
glm::mat4 toClip(const DrawItem& item, const View& view);

class ModelDrawer {
public:
    ModelDrawer(gfx::Device& device, const MaterialStore& materials, ProgramCache& programs,
                RecordTables& tables, uint32_t quadsPerDraw)
        : device_(device),
          materials_(materials),
          programs_(programs),
          tables_(tables),
          entries_(device, tables, quadsPerDraw) {}

    void beginFrame(DrawLog* log);
    // `call` has its blending, depth, culling and coverage already.
    void draw(const DrawItem& item, std::span<const EntryRange> ranges, const Pass& pass,
              const View& view, gfx::DrawCall call);

    uint32_t quadCount() const { return quadCount_; }

private:
    bool prepareReduced(const DrawItem& item, const View& view);

    gfx::Device& device_;
    const MaterialStore& materials_;
    ProgramCache& programs_;
    RecordTables& tables_;
    EntryDrawer entries_;
    MaterialValues values_;
    DrawLog* log_ = nullptr;
    uint32_t quadCount_ = 0;
};

}  // namespace quadrille
