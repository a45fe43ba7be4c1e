// Small sums that the files of the naive renderer share.
#pragma once

#include <algorithm>
#include <glm/glm.hpp>

#include "support/pixels.h"

namespace quadrille::test {

inline constexpr double kUnlimited = 1e6;

inline glm::dvec4 colorOf(uint32_t argb, double opacity = 1) {
    const auto channel = [&](uint32_t shift) { return (argb >> shift & 255U) / 255.0; };
    return {channel(16), channel(8), channel(0), channel(24) * std::clamp(opacity, 0.0, 1.0)};
}

inline glm::dvec4 premultiplied(glm::dvec4 color) {
    return {glm::dvec3(color) * color.a, color.a};
}

inline glm::dvec2 centreOf(size_t pixel, glm::ivec2 size) {
    return glm::dvec2(pixel % size.x, pixel / size.x) + 0.5;  // NOLINT(bugprone-integer-division)
}

inline bool isWhole(glm::dvec4 values) {
    return glm::all(glm::lessThan(glm::abs(values - glm::round(values)), glm::dvec4(1e-9)));
}

inline glm::dvec4 toUnit(Rgba c) {
    return glm::dvec4(c.r, c.g, c.b, c.a) / 255.0;
}

}  // namespace quadrille::test
