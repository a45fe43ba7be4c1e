// The triangles of one node, in its own space. Plain quads have none: four edges in a column
// describe them.
#pragma once

#include <vector>

#include "core/affine.h"
#include "core/handle.h"
#include "core/recycle_pool.h"
#include "material/frame_store.h"

namespace quadrille {

// Triangles that share an image and fit in one page.
struct Mesh {
    static constexpr uint32_t kMaxVertices = kMaxPolygonVertices;

    gfx::ImageId image;
    std::vector<MeshPoint> points;
    std::vector<VertexStyle> styles;  // less the node's colour and the texture unit
    std::vector<uint16_t> indices;
};

struct RenderData {
    RecyclePool<Mesh> meshes;
    Box bounds;
    // Whether the points have edges and paint, which need the shader's variant for shapes.
    bool isShape = false;
    // The most pixels to a unit at which its curves still look smooth.
    double detail = Box::kFar;

    void clear() {
        meshes.reset();
        bounds = {};
        detail = Box::kFar;
    }

    Mesh& addMesh(gfx::ImageId image) {
        Mesh& mesh = meshes.add();
        mesh.image = image;
        mesh.points.clear();
        mesh.styles.clear();
        mesh.indices.clear();
        return mesh;
    }
};

using RenderDataId = Handle<RenderData>;

}  // namespace quadrille
