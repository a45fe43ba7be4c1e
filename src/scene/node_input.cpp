#include "scene/node_input.h"

namespace quadrille {

bool HitArea::holds(glm::dvec2 point) const {
    if (shape == Shape::Rect) return roundedRectHolds(rect, radius, point);
    if (shape == Shape::Circle) return glm::distance(point, rect.low) <= radius;
    bool isInside = false;
    for (glm::dvec2 from = corners.back(); const glm::dvec2 to : corners) {
        const bool crosses = (from.y > point.y) != (to.y > point.y);
        if (crosses && point.x < to.x + (point.y - to.y) / (from.y - to.y) * (from.x - to.x))
            isInside = !isInside;
        from = to;
    }
    return isInside;
}

Box HitArea::bounds() const {
    if (shape == Shape::Circle) return Box{rect.low, rect.low}.grown(glm::dvec2(radius));
    if (shape == Shape::Rect) return rect;
    Box box;
    for (const glm::dvec2 corner : corners) box.add(corner);
    return box;
}

}  // namespace quadrille
