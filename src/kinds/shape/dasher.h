// Cuts contours into dashes, and leaves out all that is outside an area.
#pragma once

#include "kinds/shape/contours.h"

namespace quadrille {

// `lengths` are of dashes and gaps in turn. With none, it only trims. Returns false, and leaves
// `out` unfinished, if there would be more dashes than any view could show.
bool cutDashes(const Contours& in, std::span<const double> lengths, double offset, const Box& area,
               Contours& out);

}  // namespace quadrille
