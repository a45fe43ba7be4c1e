// Turns a path's curves into chords. A curve is cut finely only where it can be seen, so a deep
// zoom costs no more than a shallow one.
#pragma once

#include "kinds/shape/contours.h"
#include "kinds/shape/path.h"

namespace quadrille {

struct Flattening {
    Box area;                   // that can be seen
    glm::dvec2 scale;           // pixels to a unit along each axis
    double tolerance;           // in pixels, how far a chord may stray from its curve
    bool keepsLengths = false;  // outside the area too, as dashes need
    double penWidth = 0;  // in pixels; a wide one needs the true directions at the ends of curves
};

// Subpaths with no segments are left out. Returns whether the path has curves.
bool flatten(const Path& path, const Flattening& flattening, Contours& out);

}  // namespace quadrille
