// Where a node's points are in the world: point p is at  origin + p.x * across + p.y * down.
// A quad's points are the corners of the unit square, so its size and anchor are part of its axes
// and origin. Any other geometry has the unit square as its edges, and its points are as given.
#pragma once

#include <span>

#include "scene/node_math.h"

namespace quadrille {

// In a list of slots: a cell that draws nothing.
inline constexpr Slot kHole = kNoSlot - 1;

inline constexpr simd::F32x4 kUnitEdges{0, 0, 1, 1};

// Sets a node's edges, and with them its placement in its parent.
void setEdges(NodeBlock& b, Slot slot, simd::F32x4 edges);
// Renews the placements of nodes [first, end) of one block, after they have turned or been scaled.
void updatePlacements(NodeBlock& b, Slot first, Slot end);

// Writes 2 floats a node to `origins` and, unless it is null, 4 to `axes`.
void fillPlacements(const NodeStore& nodes, std::span<const Slot> slots, float* origins,
                    float* axes);

}  // namespace quadrille
