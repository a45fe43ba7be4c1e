// How the few nodes that are not simply picked where they draw are picked.
#pragma once

#include <optional>
#include <vector>

#include "core/affine.h"
#include "core/handle.h"

namespace quadrille {

// In its node's space.
struct HitArea {
    enum class Shape : uint8_t { Rect, Circle, Polygon };

    Shape shape = Shape::Rect;
    Box rect;  // a circle has only its low corner, which is its centre
    double radius = 0;
    std::vector<glm::dvec2> corners;

    bool holds(glm::dvec2 point) const;
    Box bounds() const;
};

struct NodeInput {
    Slot node = kNoSlot;
    bool isPickable = true;          // for its descendants too
    std::optional<HitArea> hitArea;  // in place of what the node draws
    double reach = 0;                // no point of that is farther from the node's origin
    bool isLoose = false;            // see NodeColumns::looseAreas
};

}  // namespace quadrille
