// Draws the two 3D buckets of one queue, through the stages that a view has: `shadowcast` into the
// shadow maps, `opaque` with like meshes together, and `transparent` from far to near. Neighbours
// that differ only in place, colour, frame and pose are one instanced draw.
#pragma once

#include "core/radix_sort.h"
#include "forward/backdrop.h"
#include "forward/draw_item.h"
#include "forward/lighting.h"
#include "forward/mesh_buffers.h"

namespace quadrille {

class MeshRenderer {
public:
    MeshRenderer(gfx::Device& device, const MaterialStore& materials, ProgramCache& programs,
                 Backdrop& backdrop);

    // In this order. The first says whether it has diverted the device's draws.
    bool prepare(std::span<const MeshRun> runs, const View& view);
    void draw(const gfx::Coverage& coverage);

    void collect() { buffers_.collect(); }

private:
    // An instance in the view's space.
    struct Placed {
        Matrix world;
        Vector sphere;
        const MeshInstance* instance;
        const Material* material;
        bool isMirrored;
        bool isTransparent;
    };

    void place(const MeshRun& run);
    void castShadows();
    void drawList(bool byDepth, const Matrix& toClip, const gfx::Coverage& coverage, bool isShadow);
    void writeTable();
    void drawBatch(uint32_t first, uint32_t count, const Matrix& toClip, gfx::DrawCall call,
                   bool isShadow);
    bool has(Stage stage) const { return std::ranges::count(view_->stages, stage) > 0; }

    gfx::Device& device_;
    const MaterialStore& materials_;
    ProgramCache& programs_;
    Backdrop& backdrop_;
    MeshBuffers buffers_;
    gfx::DataTexture table_;
    uint32_t tableRows_ = 0;
    gfx::RenderTarget shadows_;

    const View* view_ = nullptr;
    std::optional<Lighting> lighting_;
    std::vector<Placed> placed_;
    std::vector<uint32_t> list_;  // of those that are about to be drawn
    RadixSorter sorter_;
};

}  // namespace quadrille
