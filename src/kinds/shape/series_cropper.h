// Cuts a block of a series down to a window. Marks are floats from the corner of their box, so one
// point that is millions of pixels away would cost all the others their precision.
#pragma once

#include "kinds/shape/series.h"

namespace quadrille {

class SeriesCropper {
public:
    // The result lasts until the next call.
    SeriesPart crop(const Series& series, uint32_t block, const Box& window);

private:
    // These give the range of `places_` that the block draws.
    glm::uvec2 cropStrip(const Series& series, const SeriesPart& whole, const Box& window);
    glm::uvec2 cropEach(const Series& series, const SeriesPart& whole, const Box& window);
    // With the colour and size of the series' point `index`.
    void add(const Series& series, size_t index, glm::dvec2 place);

    std::vector<glm::dvec2> places_;
    SeriesArrays kept_;
};

}  // namespace quadrille
