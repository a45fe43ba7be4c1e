// The formulas of the W3C's compositing specification, as it writes them.
#pragma once

#include <glm/glm.hpp>

#include "core/blend_mode.h"

namespace quadrille::test {

// Both colours are premultiplied, and so is the result.
glm::dvec4 blend(BlendMode mode, glm::dvec4 source, glm::dvec4 target);

// How far the result may move, out of 255, if each channel of the two is off by so much.
double spreadOf(BlendMode mode, glm::dvec4 source, double sourceError, glm::dvec4 target,
                double targetError);

}  // namespace quadrille::test
