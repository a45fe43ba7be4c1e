// How a node's colour meets what is already drawn. Each mode follows the Canvas 2D operation named
// beside it, on transparent targets too.
#pragma once

#include <cstdint>

namespace quadrille {

enum class BlendMode : uint8_t {
    Normal,  // source-over
    Add,     // lighter
    Multiply,
    Screen,
    Erase,  // destination-out
    // Only for particles: this, plus ten times a source's BlendFactor, plus a target's.
    Factors = 100,
};

}  // namespace quadrille
