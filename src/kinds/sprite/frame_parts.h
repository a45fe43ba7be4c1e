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

// An effect may draw where the picture is clear, so trimming must not show.
inline Box drawnUvs(const AssembledNode& node) {
    const bool hasEffect = static_cast<bool>(node.nodes.block(node.slot).material(node.slot));
    return hasEffect ? Box{{0, 0}, {1, 1}} : node.frame.storedUvs();
}

// Adds what lies within up to four half planes. `place` takes a UV to the node's space.
void addFramePart(VertexData& data, const AssembledNode& node, std::span<const HalfPlane> sides,
                  const Affine& place);
// The same for a box of UVs.
void addFramePart(VertexData& data, const AssembledNode& node, const Box& uvs, const Affine& place);

}  // namespace quadrille
