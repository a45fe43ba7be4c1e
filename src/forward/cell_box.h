#pragma once

#include "core/simd.h"

namespace quadrille {

// Around a cell, as (low x, low y, -high x, -high y), so that one comparison tests all four sides.
[[gnu::always_inline]] inline simd::F32x4 cellBox(const float* origins, const float* axes,
                                                  uint32_t cell) {
    using namespace simd;
    const auto sides = load<F32x4>(axes + size_t{4} * cell);
    const F32x4 signs{1, 1, -1, -1};
    const auto pair = load<double>(origins + size_t{2} * cell);
    return std::bit_cast<F32x4>(F64x2{pair, pair}) * signs +
           minimum(pick<0, 1, 0, 1>(sides) * signs, F32x4{}) +
           minimum(pick<2, 3, 2, 3>(sides) * signs, F32x4{});
}

}  // namespace quadrille
