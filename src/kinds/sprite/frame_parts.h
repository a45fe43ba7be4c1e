// Triangles for a convex part of a frame. Only what the packer kept is covered, so a trimmed frame
// keeps its place, and a polygon shows nothing of its neighbours.
#pragma once

#include <span>

#include "assembler/vertex_builder.h"

namespace quadrille {

// The UVs for which  dot(normal, uv) <= limit.
struct HalfPlane {
    glm::dvec2 normal;
    double limit;
};

inline std::array<HalfPlane, 4> sidesOf(const Box& uvs) {
    return {
        {{{-1, 0}, -uvs.low.x}, {{0, -1}, -uvs.low.y}, {{1, 0}, uvs.high.x}, {{0, 1}, uvs.high.y}}};
}

// Adds what lies within up to four half planes. `place` takes a UV to the node's space.
void addFramePart(VertexData& data, const AssembledNode& node, std::span<const HalfPlane> sides,
                  const Affine& place);

}  // namespace quadrille
