// When a kind must next hear of the views, for its nodes in one chunk.
#pragma once

#include "core/affine.h"

namespace quadrille {

// Until those nodes change, it need hear only of a view that comes near this area, or whose scale
// leaves this range. With no area, it need not hear of their moving either.
struct Interest {
    // The share of a view's size by which it counts as near.
    static constexpr double kMargin = 0.25;

    Box area{glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)};
    double leastScale = 0;
    double mostScale = 0;
};

}  // namespace quadrille
