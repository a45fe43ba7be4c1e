// What a shape covers, worked out from its paths, so that it holds whether or not it has been
// drawn.
#pragma once

#include "kinds/shape/path_tracer.h"
#include "scene/assembler.h"

namespace quadrille {

// Each takes a shape that has been surveyed.

// Whether a fill or a stroke holds the point. Shadows do not count.
bool holdsPoint(const Shape& shape, const Probe& probe, PathTracer& tracer);
// Whether any of them, as it is drawn, is in the marquee.
bool meetsMarquee(const Shape& shape, const Marquee& marquee, PathTracer& tracer);
// Dashes count as unbroken, and a stroke on the screen as its centre line.
Box measureShape(const Shape& shape, PathTracer& tracer);

}  // namespace quadrille
