// Where a node's points are in its layer: point p is at  origin + p.x * across + p.y * down.
// Points lie in the unit square, and a quad's are its corners. So a node's size and anchor are part
// of its axes and origin, and those are also its bounds.
#pragma once

#include "scene/node_math.h"

namespace quadrille {

// Sets a node's edges, and with them its placement in its parent.
void setEdges(NodeBlock& b, Slot slot, simd::F32x4 edges);
// For nodes [first, end) of one block: the first after a change of scale or skew, and the second
// after that or a turn. They are apart so that a turn reads half as much memory.
void updateScales(NodeBlock& b, Slot first, Slot end);
void updatePlacements(NodeBlock& b, Slot first, Slot end);

// For nodes [first, end) of one block. The first writes an origin for each, and unless `axes` is
// null, its two axes.
void fillPlacements(const NodeStore& nodes, Slot first, Slot end, glm::vec2* origins,
                    glm::vec4* axes);
// How far `roundPixels` moves a node, in its layer. It goes with its parent, and then its position
// and its pivot are rounded apart, so that the parts of a moving figure never shift among
// themselves.
glm::dvec2 roundingOf(const NodeStore& nodes, Slot slot);
void fillColors(const NodeStore& nodes, Slot first, Slot end, RecordLook* looks);

}  // namespace quadrille
