// 128-bit vectors through the compiler's vector extension: one source for wasm SIMD, SSE and NEON.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <numbers>

namespace quadrille::simd {

using F32x4 = float __attribute__((vector_size(16)));
using F64x2 = double __attribute__((vector_size(16)));
using U32x4 = uint32_t __attribute__((vector_size(16)));

template <class Vector>
Vector load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
}

template <class Vector>
void store(void* to, Vector vector) {
    std::memcpy(to, &vector, sizeof vector);
}

template <int A, int B, int C, int D>
F32x4 pick(F32x4 v) {
    return __builtin_shufflevector(v, v, A, B, C, D);
}

// (a, b) as floats in the two low lanes. This form compiles to one wasm instruction.
inline F32x4 narrow(F64x2 v) {
    return __builtin_convertvector(__builtin_shufflevector(v, F64x2{}, 0, 1, 2, 3), F32x4);
}

// For two angles in radians: (cos a, sin a, -sin b, cos b), which are the columns of a rotation
// when a equals b. Within 3e-7, and exact at quarter turns so that such sprites stay sharp.
// One polynomial for all four lanes costs a fifth of what libm's sin and cos do.
inline F32x4 rotationColumns(F64x2 radians) {
    // Adding and taking away 1.5 times 2^52, or 2^23 for floats, rounds to a whole number.
    constexpr double kRoundDouble = 0x1.8p52;
    constexpr float kRoundFloat = 0x1.8p23F;

    // Whole turns go while still in doubles: a wheel that has spun for hours must not judder.
    const F64x2 turns = radians * (0.5 * std::numbers::inv_pi);
    const F64x2 fraction = turns - ((turns + kRoundDouble) - kRoundDouble);
    const F32x4 halves = pick<0, 0, 1, 1>(narrow(fraction + fraction)) + F32x4{.5F, 0, 1, .5F};

    // sin(pi * (n + u / 2)) is sin(pi * u / 2), negated for odd n.
    const F32x4 shifted = halves + kRoundFloat;
    const F32x4 u = (halves - (shifted - kRoundFloat)) * 2.0F;
    const U32x4 sign = std::bit_cast<U32x4>(shifted) << 31U;

    // Taylor's series, rearranged about the factor (1 - u^2) to hit 0 and 1 exactly.
    const F32x4 w = u * u;
    const F32x4 tail = -1.568986e-4F + w * 3.5426e-6F;
    const F32x4 series = 0.57079633F + w * (-0.07516777F + w * (4.5248555e-3F + w * tail));
    return std::bit_cast<F32x4>(std::bit_cast<U32x4>(u + u * (1.0F - w) * series) ^ sign);
}

}  // namespace quadrille::simd
