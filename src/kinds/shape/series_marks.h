// Writes the marks of some neighbouring points of a series.
#pragma once

#include "kinds/shape/series.h"

namespace quadrille {

// The writer has begun with a box around them. `series` gives their style.
void writeSeriesMarks(const Series& series, const SeriesPart& part, MarkWriter& writer);

}  // namespace quadrille
