// The part of a view that pickAll asks about, as it lies in one node's plane: a convex polygon.
#pragma once

#include <span>

#include "scene/assembler.h"

namespace quadrille {

struct RenderData;

class Marquee {
public:
    // At least three corners, in either order. They must outlive it. `pixel` is as in a Probe.
    Marquee(std::span<const glm::dvec2> corners, const glm::dmat2& pixel);

    const Box& bounds() const { return bounds_; }
    // A figure whose outline it does not touch holds all of it or none, so one corner decides.
    Probe corner() const { return {corners_[0], pixel_}; }

    // Whether any of the segment is inside it.
    bool touches(glm::dvec2 from, glm::dvec2 to) const;
    bool touchesOutline(std::span<const glm::dvec2> polygon) const;
    bool meets(const Box& box) const;
    bool meets(const RenderData& triangles) const;

private:
    std::span<const glm::dvec2> corners_;
    glm::dmat2 pixel_;
    Box bounds_;
    double turn_ = 0;  // its sign says which side of an edge is inside
};

}  // namespace quadrille
