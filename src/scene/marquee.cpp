#include "scene/marquee.h"

#include "scene/hit_test.h"

namespace quadrille {

Marquee::Marquee(std::span<const glm::dvec2> corners, const glm::dmat2& pixel)
    : corners_(corners), pixel_(pixel) {
    for (glm::dvec2 last = corners.back(); const glm::dvec2 corner : corners) {
        bounds_.add(corner);
        turn_ += cross(last - corners[0], corner - corners[0]);
        last = corner;
    }
}

// Cyrus and Beck's method: each edge cuts off one end of the segment.
bool Marquee::touches(glm::dvec2 from, glm::dvec2 to) const {
    if ((Box::between(from, to) & bounds_).containsNothing()) return false;
    double enters = 0;
    double leaves = 1;
    for (glm::dvec2 last = corners_.back(); const glm::dvec2 corner : corners_) {
        const glm::dvec2 edge = (corner - std::exchange(last, corner)) * std::copysign(1.0, turn_);
        const double start = cross(edge, from - corner);
        const double end = cross(edge, to - corner);
        if (start < 0 && end < 0) return false;
        if (start < 0) enters = std::max(enters, start / (start - end));
        if (end < 0) leaves = std::min(leaves, start / (start - end));
    }
    return enters <= leaves;
}

bool Marquee::touchesOutline(std::span<const glm::dvec2> polygon) const {
    for (glm::dvec2 last = polygon.back(); const glm::dvec2 corner : polygon) {
        if (touches(std::exchange(last, corner), corner)) return true;
    }
    return false;
}

bool Marquee::meets(const Box& box) const {
    if ((box & bounds_).containsNothing()) return false;
    return box.contains({corners_[0], corners_[0]}) || touchesOutline(box.corners());
}

bool Marquee::meets(const RenderData& triangles) const {
    for (const TriangleList& list : triangles.lists.items()) {
        const auto at = [&](size_t i) { return glm::dvec2(list.points[list.indices[i]]); };
        for (size_t i = 0; i + 2 < list.indices.size(); i += 3) {
            if (touchesOutline(std::array{at(i), at(i + 1), at(i + 2)})) return true;
        }
    }
    return trianglesHold(triangles, corners_[0]);
}

}  // namespace quadrille
