// A custom draw as a careless user would write it.
#pragma once

#include "forward/drawers.h"

namespace quadrille::test {

inline constexpr double kCustomSize = 8;

// Draws a red square, and then leaves as much GL state wrong as it can.
void drawSquareCarelessly(const CustomFrame& frame);

}  // namespace quadrille::test
