// Adds painted triangles to a shape's RenderData.
#pragma once

#include <span>

#include "scene/render_data.h"

namespace quadrille {

// One vertex of a filled outline. Each point of the outline has two, which the shader moves half a
// pixel apart on either side of it, to fade the edge.
struct OutlineVertex {
    glm::vec2 point;
    glm::vec2 arriving;  // these three are as in TrianglePoint
    glm::vec2 leaving;
    float side;
};

struct Paint {
    enum class Type : uint8_t { Solid, Linear, Radial };

    Type type = Type::Solid;
    uint32_t color = UINT32_MAX;  // 0xAARRGGBB
    // One row of texels, from a gradient's start to its end. For a solid colour, one white texel.
    const SpriteFrame* ramp = nullptr;
    // A linear gradient runs from `start` to `end`. A radial one has `end` on its rim.
    glm::dvec2 start{};
    glm::dvec2 end{};
};

// `thickness` is that of the thinnest part that matters. Below a pixel, it fades instead of
// thinning.
void addTriangles(RenderData& data, std::span<const OutlineVertex> vertices,
                  std::span<const uint32_t> indices, const Paint& paint, float thickness);

}  // namespace quadrille
