// Lets the host keep something of its own at a node's place, at no cost while that is unchanged.
#pragma once

#include <span>

#include "scene/camera.h"
#include "scene/node_store.h"

namespace quadrille {

// A hash of the cameras, and of how the node and its ancestors are placed, faded, hidden and
// clipped.
double placementStamp(const NodeStore& nodes, Slot slot, std::span<const Camera> cameras);

}  // namespace quadrille
