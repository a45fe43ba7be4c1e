// How a camera sees depth. Its space is the world's, moved so that `anchor` is at zero, which keeps
// floats precise far from the world's origin.
#pragma once

#include "core/space.h"

namespace quadrille {

struct Lens {
    glm::dvec2 anchor{};
    glm::mat4 toTarget{1.0F};  // x and y are the target's, and z runs from -1 to 1, all times w
    glm::mat4 axes{1.0F};      // the picture's right and down, and the way that it looks
    glm::vec4 eye{};           // a point, or with a w of 0, the way to it
};

}  // namespace quadrille
