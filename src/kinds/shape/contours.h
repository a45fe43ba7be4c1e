// Runs of straight segments, all in one array so that they are made again with no allocation.
#pragma once

#include <span>
#include <vector>

#include "core/affine.h"

namespace quadrille {

struct Contours {
    struct Point {
        glm::dvec2 at;
        bool isOnCurve = false;  // so a stroke turns there with no visible join
        bool isCrowded = false;  // see PathTracer::findCrowds
    };
    // It has at least one point, and no two neighbours coincide.
    struct Contour {
        uint32_t first;
        uint32_t end;
        bool isClosed = false;
        glm::vec2 direction{1, 0};  // for the caps of one that has no length
    };

    std::span<const Point> pointsOf(const Contour& contour) const {
        return {points.data() + contour.first, points.data() + contour.end};
    }
    uint32_t size() const { return static_cast<uint32_t>(points.size()); }
    void clear() {
        points.clear();
        list.clear();
    }
    // Makes a contour of the points from `first` on.
    Contour& finish(uint32_t first, bool isClosed) {
        return list.emplace_back(Contour{first, size(), isClosed});
    }
    void transform(const Affine& transform) {
        for (Point& point : points) point.at = apply(transform, point.at);
    }

    std::vector<Point> points;
    std::vector<Contour> list;
};

// How many chords keep within `tolerance` of an arc. However small it is, they keep its area.
inline double chordsFor(double radius, double sweep, double tolerance) {
    return std::max(std::ceil(std::abs(sweep) * std::max(std::sqrt(radius / (8 * tolerance)), 2.5)),
                    1.0);
}

}  // namespace quadrille
