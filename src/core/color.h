// Colours cross from JavaScript as 0xAARRGGBB, not premultiplied.
#pragma once

#include <cstdint>
#include <glm/vec4.hpp>

namespace quadrille {

// Red, green, blue and alpha from 0 to 1.
inline glm::vec4 unpackColor(uint32_t argb) {
    return glm::vec4(argb >> 16U & 255U, argb >> 8U & 255U, argb & 255U, argb >> 24U) / 255.0F;
}

}  // namespace quadrille
