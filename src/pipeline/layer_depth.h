// What one layer has of 3D: its tilted nodes and its meshes.
//
// Cells are always placed as if nothing were tilted. A tilt is the matrix that then lifts those of
// one node and its descendants to where they truly are, so all the work on flat things is
// unchanged.
#pragma once

#include "forward/model.h"
#include "scene/stores.h"

namespace quadrille {

class LayerDepth {
public:
    explicit LayerDepth(gfx::Device& device) : table_(device) {}

    // While recording. Tilt 0 lifts nothing.
    void clear();
    uint32_t addTilt(Slot node, uint32_t outer);

    // While packing. Returns the place of the first.
    void clearMeshes() { meshes_.clear(); }
    uint32_t addMeshes(std::span<const Slot> nodes);

    // After any change: brings the tilts, and the instances of the models of meshes, up to date.
    void refresh(const Stores& stores, RenderScene& scene);
    glm::mat4 lift(uint32_t tilt) const { return tilt == 0 ? glm::mat4(1) : lifts_[tilt]; }

private:
    struct Tilt {
        Slot node;
        uint32_t outer;
    };

    glm::mat4 worldOf(const NodeStore& nodes, Slot node, uint32_t tilt) const;

    std::vector<Tilt> tilts_;
    std::vector<glm::mat4> lifts_;
    gfx::DataTexture table_;
    uint32_t rows_ = 0;
    std::vector<Slot> meshes_;
    std::vector<MeshInstance> instances_;
};

}  // namespace quadrille
