// The naive renderer's geometry: what a node's properties do to space, and which pixels an outline
// covers. A plane reaches the picture through a 3 x 3 matrix, which may include perspective.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "support/properties.h"

namespace quadrille::test {

// GL snaps corners to a grid of at least sixteenths of a pixel.
inline constexpr double kEdgeBand = 1.0 / 16;
// A shape fades out over a pixel, and over more where it is skewed or stretched.
inline constexpr double kShapeBand = 1.5;

// Without the tilt.
glm::dmat3 transformOf(const Properties& p);
glm::dmat4 deepTransformOf(const Properties& p);
// The same transform of x and y, with z left alone.
glm::dmat4 deepened(const glm::dmat3& flat);
// What a transform does to the plane z = 0.
glm::dmat3 planeOf(const glm::dmat4& deep);

std::vector<glm::dvec2> rectangle(glm::dvec2 size);

// What a pixel's centre sees of a plane.
struct PlanePoint {
    glm::dvec2 point;
    double distance;       // from the eye: 1 for the plane z = 0, and below 0 behind the eye
    double shrink;         // how many of the plane's units a pixel spans there
    glm::dvec2 footprint;  // and how many along each of its axes

    // So near the eye, or so far, a clipping plane may or may not have cut it off.
    bool isExtreme() const { return distance < 0.05 || distance > 50; }
};

PlanePoint pointAt(const glm::dmat3& toPlane, glm::dvec2 pixel);

struct Sample : PlanePoint {
    size_t pixel;
    bool atEdge;
};

// The pixels of an image that are inside a convex outline, or within `band` pixels of its edge.
std::vector<Sample> scan(const std::vector<glm::dvec2>& outline, const glm::dmat3& toScreen,
                         glm::ivec2 size, double band = kEdgeBand);

}  // namespace quadrille::test
