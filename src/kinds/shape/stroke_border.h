// The border of a stroke, as rings to be filled by the nonzero rule. They may overlap themselves.
#pragma once

#include "kinds/shape/contours.h"
#include "kinds/shape/shape.h"

namespace quadrille {

// It takes no notice of the pen's dashes. `tolerance` is how far a chord may stray from an arc.
void traceBorder(const Contours& centreLines, const Pen& pen, double tolerance, Contours& rings);

}  // namespace quadrille
