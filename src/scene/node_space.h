// What a node's properties mean once z, rotationX and rotationY are counted.
#pragma once

#include "scene/stores.h"

namespace quadrille {

inline bool isTilted(const NodeBlock& b, Slot slot) {
    const Depth depth = b.depthOf(slot);
    return depth.z != 0 || depth.rotationX != 0 || depth.rotationY != 0;
}

// Scale, skew, rotationY, rotationX, rotation and position, in that order, and then a flat
// parent's.
Matrix localMatrix(const NodeBlock& b, Slot slot, const Affine& parent = Affine(1.0),
                   float parentScaleZ = 1);
// The world of a node inside a target is that target's.
Matrix worldMatrix(const NodeStore& nodes, Slot slot);

// Adds what a mesh or a billboard draws, when `world` places it.
void addInstances(const Stores& stores, Slot slot, const Matrix& world,
                  std::vector<MeshInstance>& instances);
// Skinned as the shader does it, before `world`. Morph targets are left at rest.
Vector posedVertex(const MeshGeometry& geometry, const MeshInstance& part, size_t index);
// Around those parts, as the lowest and the highest corner. The first is past the second if there
// are none.
std::array<Vector, 2> boxOfInstances(const Stores& stores, Slot slot, const Matrix& world);

}  // namespace quadrille
