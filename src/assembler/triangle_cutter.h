// Turns VertexData into lists that each have 16-bit indices.
#pragma once

#include "assembler/vertex_data.h"
#include "scene/render_data.h"

namespace quadrille {

// Appends triangles to the last list if it has this image, and to new ones as each fills. It calls
// addVertex(list, index) once for each list that needs a vertex. `placed` is scratch.
template <class AddVertex>
void splitTriangles(RenderData& data, gfx::ImageId image, std::span<const uint32_t> indices,
                    size_t vertexCount, std::vector<uint16_t>& placed, AddVertex addVertex) {
    constexpr uint16_t kAbsent = UINT16_MAX;
    const std::span lists = data.lists.items();
    TriangleList* list = !lists.empty() && lists.back().image == image ? &lists.back() : nullptr;
    placed.assign(vertexCount, kAbsent);
    for (size_t i = 0; i < indices.size(); ++i) {
        if (i % 3 == 0 && (!list || list->styles.size() + 3 > TriangleList::kMaxVertices)) {
            list = &data.addList(image);
            std::ranges::fill(placed, kAbsent);
        }
        uint16_t& index = placed[indices[i]];
        if (index == kAbsent) {
            index = static_cast<uint16_t>(list->styles.size());
            addVertex(*list, indices[i]);
        }
        list->indices.push_back(index);
    }
}

class TriangleCutter {
public:
    // False, and there are then no lists, if an index is out of range.
    bool cut(const VertexData& source, const SpriteFrame& frame, gfx::Wrap wrap, RenderData& data);

private:
    void fillSeveral(const VertexData& source, RenderData& data, gfx::ImageId image);

    TriangleList whole_;  // every vertex, without indices
    std::vector<uint16_t> placed_;
};

}  // namespace quadrille
