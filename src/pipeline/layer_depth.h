// What one layer has of 3D: its tilted nodes, its meshes and its lights.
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
    void addLight(Slot node, uint32_t mask) { lights_.push_back({node, mask}); }

    // While packing. Returns the place of the first.
    void clearMeshes() { meshes_.clear(); }
    uint32_t addMeshes(std::span<const Slot> nodes);

    // After any change: brings the tilts, and the instances of the models of meshes, up to date.
    void refresh(const Stores& stores, RenderScene& scene);
    Matrix lift(uint32_t tilt) const { return tilt == 0 ? Matrix{} : lifts_[tilt]; }
    void listLights(const NodeStore& nodes, std::vector<LightInstance>& lights) const;

private:
    struct Entry {
        Slot node;
        uint32_t other;  // a tilt's outer tilt, or a light's mask
    };

    Matrix worldOf(const NodeStore& nodes, Slot node, uint32_t tilt) const;

    std::vector<Entry> tilts_, lights_;
    std::vector<Matrix> lifts_;
    gfx::DataTexture table_;
    uint32_t rows_ = 0;
    std::vector<Slot> meshes_;
    std::vector<MeshInstance> instances_;
};

}  // namespace quadrille
