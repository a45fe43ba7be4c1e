// Draws the two 3D buckets of one queue, through the stages that a view has: `shadowcast` into the
// shadow maps, `opaque` with like meshes together, and `transparent` from far to near. Neighbours
// that differ only in place, colour, frame and pose are one instanced draw.
#pragma once

#include "core/radix_sort.h"
#include "forward/backdrop.h"
#include "forward/draw_item.h"
#include "kinds/mesh/lighting.h"
#include "kinds/mesh/mesh_buffers.h"

namespace quadrille {

class MeshRenderer final : public MeshDrawer {
public:
    MeshRenderer(gfx::Device& device, const MaterialStore& materials, ProgramCache& programs,
                 Backdrop& backdrop);

    void beginFrame() override { tableEnd_ = 0; }
    bool prepare(std::span<const MeshRun> runs, const View& view) override;
    void draw(const gfx::Coverage& coverage) override;
    void collect() override { buffers_.collect(); }

private:
    // Neighbouring instances that can share a draw.
    struct Crowd {
        simd::U32x4 state;  // their geometry, material, image and flags: all that ends a draw
        MeshSpan meshes;
        const glm::mat4* space;  // takes them to the view's
        float scale;             // its largest
        bool isTransparent;

        const MeshInstance& first() const { return meshes.instances[0]; }
        glm::vec4 sphereAt(size_t at) const { return meshes.places[at].sphereIn(*space, scale); }
    };

    void place(const MeshRun& run);
    // Returns a sphere around them.
    glm::vec4 listCasters();
    void castShadows();
    void drawList(bool byDepth, const glm::mat4& toClip, const gfx::Coverage& coverage,
                  bool isShadow);
    void sortList(bool byDepth);
    // False if there is no room.
    bool writeTable();
    void drawBatch(const Crowd& like, uint32_t first, uint32_t count, const glm::mat4& toClip,
                   gfx::DrawCall call, bool isShadow);
    bool has(Stage stage) const { return std::ranges::count(view_->stages, stage) > 0; }

    gfx::Device& device_;
    const MaterialStore& materials_;
    ProgramCache& programs_;
    Backdrop& backdrop_;
    MeshBuffers buffers_;
    // Each list of a frame has a part of its own, since all are uploaded before the first is drawn.
    gfx::TableOf<glm::vec4> table_;
    uint32_t listStart_ = 0;
    uint32_t stride_ = 0;  // texels to an instance of the list
    uint32_t tableEnd_ = 0;
    gfx::RenderTarget shadows_;

    const View* view_ = nullptr;
    std::optional<Lighting> lighting_;
    std::vector<Crowd> crowds_;
    std::vector<Crowd> list_;      // the parts of them that are about to be drawn
    std::vector<uint32_t> order_;  // of those
    RadixSorter sorter_;
};

}  // namespace quadrille
