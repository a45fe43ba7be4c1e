// Where a node's points are in its layer: point p is at  origin + p.x * across + p.y * down.
// Points lie in the unit square, and a quad's are its corners. So a node's size and anchor are part
// of its axes and origin, and those are also its bounds.
#pragma once

#include <span>

#include "scene/node_math.h"

namespace quadrille {

// In a list of slots: a cell that draws nothing.
inline constexpr Slot kHole = kNoSlot - 1;

// Sets a node's edges, and with them its placement in its parent.
void setEdges(NodeBlock& b, Slot slot, glm::vec2 topLeft, glm::vec2 bottomRight);
// For nodes [first, end) of one block: the first after a change of scale or skew, and the second
// after that or a turn. They are apart so that a turn reads half as much memory.
void updateScales(NodeBlock& b, Slot first, Slot end);
void updatePlacements(NodeBlock& b, Slot first, Slot end);

// Writes 2 floats a node to `origins` and, unless it is null, 4 to `axes`.
void fillPlacements(const NodeStore& nodes, std::span<const Slot> slots, float* origins,
                    float* axes);

}  // namespace quadrille
