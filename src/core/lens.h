// How a camera sees depth. Its space is the world's, moved so that `anchor` is at zero, which keeps
// floats precise far from the world's origin.
#pragma once

#include "core/matrix.h"

namespace quadrille {

struct Lens {
    glm::dvec2 anchor{};
    Matrix toTarget;  // x and y are the target's, and z runs from -1 to 1, all times w
    Matrix axes;      // the picture's right and down, and the way that it looks
    Vector eye{};     // a point, or with a w of 0, the way to it
};

}  // namespace quadrille
