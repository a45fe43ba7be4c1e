#include "scene/node_input.h"

namespace quadrille {

bool roundedRectHolds(const Box& rect, double radius, glm::dvec2 point) {
    const glm::dvec2 half = rect.size() / 2.0;
    const double corner = std::min({radius, half.x, half.y});
    const glm::dvec2 past = glm::max(glm::max(rect.low - point, point - rect.high) + corner, 0.0);
    return point.x < rect.high.x && point.y < rect.high.y && glm::length(past) <= corner;
}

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
