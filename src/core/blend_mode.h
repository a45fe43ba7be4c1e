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
    // These have the same names there. shaders/blend.glsl counts them from zero.
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    // Only for particles: this, plus ten times a source's BlendFactor, plus a target's.
    Factors = 100,
};

// GL cannot blend in these modes. Their nodes are isolated, and a shader reads what is behind them.
constexpr bool readsBackdrop(BlendMode mode) {
    return mode >= BlendMode::Overlay && mode <= BlendMode::Luminosity;
}

}  // namespace quadrille
