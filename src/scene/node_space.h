// What a node's properties mean once z, rotationX and rotationY are counted.
#pragma once

#include "core/space.h"
#include "scene/stores.h"

namespace quadrille {

inline bool isTilted(const NodeBlock& b, Slot slot) {
    const Depth depth = b.depthOf(slot);
    return depth.z != 0 || depth.rotationX != 0 || depth.rotationY != 0;
}

// Scale, skew, rotationY, rotationX, rotation and position, in that order, and then a flat
// parent's.
glm::mat4 localMatrix(const NodeBlock& b, Slot slot, const Affine& parent = Affine(1.0),
                      float parentScaleZ = 1);
// The world of a node inside a target is that target's.
glm::mat4 worldMatrix(const NodeStore& nodes, Slot slot);

}  // namespace quadrille
