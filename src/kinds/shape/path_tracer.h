// Gives the contours of a fill or a stroke, as far as one viewpoint needs them. Painting, picking
// and measuring all go through it, so they agree.
#pragma once

#include "kinds/shape/contours.h"
#include "kinds/shape/shape.h"

namespace quadrille {

struct Viewpoint {
    Box area;                  // in the node's space
    glm::dvec2 scale{1};       // pixels to a unit along each axis
    glm::dmat2 toScreen{1.0};  // to CSS pixels

    // How much of each axis a circle of this radius on the screen spans.
    glm::dvec2 spanOf(double cssPixels) const {
        const glm::dmat2 back = glm::inverse(toScreen);
        return glm::sqrt(back[0] * back[0] + back[1] * back[1]) * cssPixels;
    }
};

// Results are in the node's space, and last until the next call of the same method.
class PathTracer {
public:
    const Contours& fill(const Path& path, const Viewpoint& viewpoint);

    // Makes a stroke's centre lines. The rest are for that stroke.
    void stroke(const Path& path, const Pen& pen, const Viewpoint& viewpoint);
    // Call only one of these two.
    const Contours& centreLines();
    const Contours& border();
    // Whether the pen reaches so far past the centre of a bend that its segments would leave gaps.
    bool hasTightBends() const;

    // Marks the points whose segments are so short and so tangled that their soft edges would add
    // up, and thicken the stroke. Returns whether there are any.
    bool findCrowds();

    // Of the last fill or stroke.
    bool hasCurves = false;
    // Of the last stroke.
    bool hasLostPoints = false;  // that were too close together to tell apart
    double penScale = 1;         // the most pixels to a unit of its width
    // The share that the dashes cover, if they are too fine to see and were left out.
    double fade = 1;

private:
    void dash(const Box& area, bool trims);
    void dropClosePoints();

    Pen pen_;
    glm::dvec2 penAxes_{1};  // pixels to a unit of the pen's space
    Affine fromPen_{1.0};    // from the space in which the pen is round
    Contours region_;
    Contours lines_;
    Contours scratch_;
};

// The sum of the turns that closed contours make about a point.
int windingAt(const Contours& rings, glm::dvec2 point);

}  // namespace quadrille
