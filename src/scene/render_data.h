// The triangles or marks that one node draws, in its own space. Plain quads have none: four edges
// in a column describe them.
#pragma once

#include <optional>
#include <vector>

#include "core/affine.h"
#include "core/handle.h"
#include "core/recycle_pool.h"
#include "material/draw_state.h"
#include "material/marks.h"

namespace quadrille {

// Triangles with 16-bit indices, and then glyphs, that share an image.
struct TriangleList {
    static constexpr uint32_t kMaxVertices = kMaxPolygonVertices;

    gfx::ImageId image;
    std::vector<TrianglePoint> points;
    std::vector<std::byte> ownVertices;  // in place of those, for a format of the user's
    std::vector<VertexStyle> styles;     // less the node's colour
    std::vector<uint16_t> indices;
    std::vector<GlyphQuad> glyphs;
    uint32_t patchCount = 0;  // as they were last written to the GPU's tables

    void clear() {
        points.clear();
        ownVertices.clear();
        styles.clear();
        indices.clear();
        glyphs.clear();
        patchCount = 0;
    }
};

struct RenderData {
    RecyclePool<TriangleList> lists;
    Box bounds;
    MarkSummary marks;  // a node has these or lists

    bool isTooLarge = false;  // for the GPU's tables, so that it is not drawn
    bool fillsView = false;   // the unit square is stretched over the viewport
    // Where a pick must look for the node, if that is not around its triangles.
    std::optional<Box> hitBounds;

    // What the triangles need of the shader.
    const gfx::NamedFormat* format = nullptr;  // null for the standard one
    bool isRich = false;  // colours that vary, or points that sample outside their frame
    Glyphs glyphs = Glyphs::None;

    // What becomes the unit square in the node's record. It has some size, to be divided by.
    Box unitSquare() const {
        if (bounds.containsNothing()) return {{0, 0}, {1, 1}};
        const glm::dvec2 size = bounds.size();
        return {bounds.low,
                bounds.low + glm::dvec2(size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1)};
    }

    void clear() {
        lists.reset();
        bounds = {};
    }

    TriangleList& addList(gfx::ImageId image) {
        TriangleList& list = lists.add();
        list.image = image;
        list.clear();
        return list;
    }
};

using RenderDataId = Handle<RenderData>;

}  // namespace quadrille
