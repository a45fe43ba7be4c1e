// One device's copies of the page's geometries, made on first use.
#pragma once

#include <memory>

#include "gfx/device.h"
#include "material/material_store.h"

namespace quadrille {

class MeshBuffers {
public:
    MeshBuffers(gfx::Device& device, const SlotPool<MeshGeometry>& geometries)
        : device_(device), geometries_(geometries) {}

    // Gives the call its vertices, its indices and its morph targets.
    void bind(Handle<MeshGeometry> id, gfx::DrawCall& call);
    // Frees those of destroyed geometries.
    void collect();

private:
    struct Entry {
        Entry(gfx::Device& device, Handle<MeshGeometry> geometry);

        Handle<MeshGeometry> id;
        gfx::VertexBuffer vertices;
        gfx::IndexBuffer indices;
        gfx::VertexArray array;
        gfx::TableOf<glm::uvec4> targets;
    };

    gfx::Device& device_;
    const SlotPool<MeshGeometry>& geometries_;
    std::vector<std::unique_ptr<Entry>> entries_;  // by slot
};

}  // namespace quadrille
