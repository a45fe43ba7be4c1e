// The triangles of one node, in its own space. Plain quads have none: four edges in a column
// describe them.
#pragma once

#include <memory>
#include <vector>

#include "core/affine.h"
#include "core/handle.h"
#include "core/recycle_pool.h"
#include "material/frame_store.h"
#include "scene/quad_source.h"
#include "scene/vertex_data.h"

namespace quadrille {

class Assembler;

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
    // Whether the points have edges and paint, which need the shader's variant for shapes.
    bool isShape = false;
    // The most pixels to a unit at which its curves still look smooth.
    double detail = Box::kFar;

    // The meshes of all but shapes are cut from `source`. It is written by the assembler, or with
    // none, from outside a frame.
    std::shared_ptr<Assembler> assembler;
    VertexData source;
    std::shared_ptr<QuadSource> quads;  // in place of meshes
    Handle<Slot> eachFrame;             // in NodeStore's list, if it has work to do on every frame
    bool sourceIsFresh = false;
    // What a sprite's own triangles cover, in the units of its frame.
    std::optional<Box> extent;
    // As of the last cut. Rich meshes have colours that vary, or reach outside their frame.
    const gfx::NamedFormat* format = nullptr;
    bool isRich = false;

    // Never the same for two sets of points on a page, so that a change of colour leaves them be.
    uint32_t pointsSerial = 0;
    void renewPoints() {
        static uint32_t lastSerial = 0;
        pointsSerial = ++lastSerial;
    }

    // For a label.
    Glyphs glyphs = Glyphs::None;
    bool isBlank = false;       // its meshes keep their cells, and draw nothing
    bool needsPacking = false;  // its meshes no longer fit their cells

    void clear() {
        meshes.reset();
        bounds = {};
        detail = Box::kFar;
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
