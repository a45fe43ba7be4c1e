// Turns a path's curves into chords. A curve is cut finely only where it can be seen, so a deep
// zoom costs no more than a shallow one.
#pragma once

#include "kinds/shape/contours.h"
#include "kinds/shape/path.h"

namespace quadrille {

struct Flattening {
    Box area;                    // that can be seen
    glm::dvec2 scale;            // pixels to a unit along each axis
    double tolerance;            // in pixels, how far a chord may stray from its curve
    bool keepsLengths = false;   // outside the area too, as dashes need
    bool keepsTangents = false;  // at the ends of curves, as wide strokes need
};

// Subpaths with no segments are left out. Returns whether the path has curves.
bool flatten(const Path& path, const Flattening& flattening, Contours& out);

}  // namespace quadrille
