// Turns VertexData into meshes that each fit in a page.
#pragma once

#include "assembler/vertex_data.h"
#include "scene/render_data.h"

namespace quadrille {

// Appends triangles to the last mesh if it has this image, and to new ones as each fills. It calls
// addVertex(mesh, index) once for each mesh that needs a vertex. `placed` is scratch.
template <class AddVertex>
void splitTriangles(RenderData& data, gfx::ImageId image, std::span<const uint32_t> indices,
                    size_t vertexCount, std::vector<uint16_t>& placed, AddVertex addVertex) {
    constexpr uint16_t kAbsent = UINT16_MAX;
    const std::span meshes = data.meshes.items();
    Mesh* mesh = !meshes.empty() && meshes.back().image == image ? &meshes.back() : nullptr;
    placed.assign(vertexCount, kAbsent);
    for (size_t i = 0; i < indices.size(); ++i) {
        if (i % 3 == 0 && (!mesh || mesh->styles.size() + 3 > Mesh::kMaxVertices)) {
            mesh = &data.addMesh(image);
            std::ranges::fill(placed, kAbsent);
        }
        uint16_t& index = placed[indices[i]];
        if (index == kAbsent) {
            index = static_cast<uint16_t>(mesh->styles.size());
            addVertex(*mesh, indices[i]);
        }
        mesh->indices.push_back(index);
    }
}

class MeshCutter {
public:
    enum class Result : uint8_t {
        SameLayout,  // only the vertices differ, so the meshes can keep their cells
        NewLayout,
        IndexOutOfRange,  // and there are now no meshes
    };

    Result cut(const VertexData& source, const SpriteFrame& frame, gfx::Wrap wrap,
               RenderData& data);

private:
    void convert(const VertexData& source, RenderData& data, const SpriteFrame& frame,
                 gfx::Wrap wrap);
    void convertStandard(const VertexData& source, RenderData& data, const SpriteFrame& frame,
                         gfx::Wrap wrap);
    bool fillOne(const VertexData& source, RenderData& data, gfx::ImageId image);
    void fillSeveral(const VertexData& source, RenderData& data, gfx::ImageId image);

    Mesh whole_;  // every vertex, without indices
    std::vector<uint16_t> placed_;
};

}  // namespace quadrille
