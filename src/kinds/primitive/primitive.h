// GL's points, lines or triangles, with a colour for each vertex.
#pragma once

#include <span>
#include <vector>

#include "core/affine.h"
#include "core/topology.h"

namespace quadrille {

struct PrimitiveVertex {
    glm::vec2 position{};
    uint32_t color = 0;  // premultiplied RGBA
};

struct Primitive {
    Topology topology = Topology::Triangles;
    float pointSize = 1;
    std::vector<PrimitiveVertex> vertices;
    std::vector<uint16_t> indices;  // none draws the vertices in order
    glm::dvec2 origin{};            // from which the vertices are counted, in the node's space
    Box bounds;                     // around the vertices
    uint32_t revision = 0;          // never the same for two sets of vertices on a page

    // Indices are spelled out as vertices if any is too large for 16 bits.
    void setGeometry(std::span<const PrimitiveVertex> from, std::span<const uint32_t> order);
};

}  // namespace quadrille
