// What one node draws, in its own space: triangles, or many quads. Plain quads have none: four
// edges in a column describe them.
#pragma once

#include <memory>
#include <vector>

#include "core/affine.h"
#include "core/handle.h"
#include "core/recycle_pool.h"
#include "material/draw_state.h"
#include "material/frame_store.h"
#include "scene/quad_source.h"

namespace quadrille {

// Triangles that share an image and fit in one page.
struct Mesh {
    static constexpr uint32_t kMaxVertices = kMaxPolygonVertices;

    gfx::ImageId image;
    std::vector<MeshPoint> points;
    std::vector<std::byte> ownVertices;  // in place of those, for a format of the user's
    std::vector<VertexStyle> styles;     // less the node's colour and the texture unit
    std::vector<uint16_t> indices;
};

struct RenderData {
    RecyclePool<Mesh> meshes;
    Box bounds;
    std::shared_ptr<QuadSource> quads;  // in place of meshes

    bool isBlank = false;    // the meshes keep their cells, and draw nothing
    bool fillsView = false;  // the unit square is stretched over the viewport
    // Where a pick must look for the node, if that is not around its triangles.
    std::optional<Box> hitBounds;

    // What the meshes need of the shader.
    const gfx::NamedFormat* format = nullptr;  // null for the standard one
    bool hasEdges = false;                     // points with faded edges, and paint
    bool isRich = false;  // colours that vary, or points that sample outside their frame
    Glyphs glyphs = Glyphs::None;

    // Never the same for two sets of points on a page, so that a change of colour leaves them be.
    uint32_t pointsSerial = 0;
    void renewPoints() {
        static uint32_t lastSerial = 0;
        pointsSerial = ++lastSerial;
    }

    // What becomes the unit square in the node's cells. It has some size, to be divided by.
    Box unitSquare() const {
        if (bounds.containsNothing()) return {{0, 0}, {1, 1}};
        const glm::dvec2 size = bounds.size();
        return {bounds.low,
                bounds.low + glm::dvec2(size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1)};
    }

    void clear() {
        meshes.reset();
        bounds = {};
    }

    Mesh& addMesh(gfx::ImageId image) {
        Mesh& mesh = meshes.add();
        mesh.image = image;
        mesh.points.clear();
        mesh.ownVertices.clear();
        mesh.styles.clear();
        mesh.indices.clear();
        return mesh;
    }
};

using RenderDataId = Handle<RenderData>;

}  // namespace quadrille
