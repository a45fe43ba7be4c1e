// Sine, cosine and exponential by Taylor's series. The C library's bring 8 kB of tables to the
// download, and a call to JavaScript's boxes its numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/vec2.hpp>

namespace quadrille {

// The cosine and the sine, within 1e-15 for a million turns.
inline glm::dvec2 unitVector(double radians) {
    // A quarter turn in two parts, the first of which has exact multiples.
    const double quarters = std::nearbyint(radians * 0.6366197723675814);
    const double x = radians - quarters * 1.570796325802803 - quarters * 9.920935796805404e-10;
    if (!(std::abs(x) < 1)) return {1, 0};
    glm::dvec2 sum(1);
    for (double n = x == 0 ? 0 : 16; n > 0; n -= 2) {
        sum = 1.0 - sum * (x * x) / glm::dvec2(n * (n - 1), n * (n + 1));
    }
    sum.y *= x;
    const double quadrant = quarters - 4 * std::floor(quarters / 4);
    if (quadrant == 1 || quadrant == 3) sum = {-sum.y, sum.x};
    return quadrant < 2 ? sum : -sum;
}

// Within 1e-7 of its value, for powers from -20 to 20.
inline double exponential(double power) {
    const double x = std::max(power, -1000.0) / 4096;
    double value = 1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4)));
    for (int i = 0; i < 12; ++i) value *= value;
    return value;
}

}  // namespace quadrille
