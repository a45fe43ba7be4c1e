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
    glm::u16vec4 frame{};  // the texels that it may sample: left, top, right, bottom
    Outside outside = Outside::Never;
    uint32_t vertexCount = 0;
    std::vector<glm::vec4> points;       // a position, and a uv across the untrimmed frame
    std::vector<uint32_t> colors;        // premultiplied; empty if all are white
    std::vector<std::byte> ownVertices;  // in place of those, for a format of the user's
    std::vector<uint16_t> indices;
    std::vector<glm::u16vec4>
        patches;  // the same triangles, two at a time where they share an edge
    std::vector<GlyphQuad> glyphs;

    void clear() {
        vertexCount = 0;
        points.clear();
        colors.clear();
        ownVertices.clear();
        indices.clear();
        patches.clear();
        glyphs.clear();
    }
};

struct RenderData {
    RecyclePool<TriangleList> lists;
    Box bounds;
    MarkSummary marks;  // a node has these or lists
    // Or it shows a patchwork, and has this many entries while that is in view.
    uint32_t patchworkEntries = 0;

    bool isTooLarge = false;  // for the GPU's tables, so that it is not drawn
    bool fillsView = false;   // the unit square is stretched over the viewport
    // Where a pick must look for the node, if that is not around its triangles.
    std::optional<Box> hitBounds;

    // What the triangles need of the shader.
    const gfx::NamedFormat* format = nullptr;  // null for the standard one
    bool isRich = false;  // colours that vary, or points that sample outside their frame
    // Some triangle has shown its picture far reduced, as one that tapers does. They are then no
    // longer measured, so that one sliver does not slow every other draw of its image.
    bool hasSlivers = false;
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
