// How much of each square of a grid some rings cover. It adds up the signed area right of each
// edge, so its time depends on their length, and not on how they cross.
#pragma once

#include "kinds/shape/region.h"

namespace quadrille {

// Values from 0 to 1, row by row.
struct Samples {
    glm::ivec2 size{};
    std::vector<float> values;
};

class CoverageGrid {
public:
    // The rings lie within `area`, which has `size` squares.
    void measure(const RingStack& rings, RingStack::Part part, const Box& area, glm::ivec2 size,
                 RegionRule rule);
    // Replaces each value with a weighted sum of those down its column that start at it, keeps
    // every `step`th of the results, and swaps rows with columns. So a second call does the other
    // axis.
    void convolveAndTurn(std::span<const float> weights, int step);

    const Samples& samples() const { return samples_; }

private:
    void addEdge(glm::dvec2 from, glm::dvec2 to, int plane);

    // For the rings and for the masks: each square's mean winding less that of the one before it.
    std::vector<glm::dvec2> changes_;
    // Likewise down the left side, along which many long edges may lie.
    std::vector<glm::dvec2> sideChanges_;
    Samples samples_;
    std::vector<float> scratch_;
};

}  // namespace quadrille
