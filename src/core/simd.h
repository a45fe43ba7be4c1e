// 128-bit vectors through the compiler's vector extension: one source for wasm SIMD, SSE and NEON.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <numbers>

namespace quadrille::simd {

using F32x2 = float __attribute__((vector_size(8)));
using F32x4 = float __attribute__((vector_size(16)));
using F64x2 = double __attribute__((vector_size(16)));
using I32x4 = int32_t __attribute__((vector_size(16)));
using U8x16 = uint8_t __attribute__((vector_size(16)));
using U16x8 = uint16_t __attribute__((vector_size(16)));
using U64x2 = uint64_t __attribute__((vector_size(16)));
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

inline F32x4 minimum(F32x4 a, F32x4 b) {
    return b < a ? b : a;
}

inline F32x4 maximum(F32x4 a, F32x4 b) {
    return a < b ? b : a;
}

inline F32x4 absolute(F32x4 v) {
    return std::bit_cast<F32x4>(std::bit_cast<U32x4>(v) & 0x7FFFFFFFU);
}

// For the result of a comparison.
inline bool anyLane(I32x4 mask) {
    const auto halves = std::bit_cast<U64x2>(mask);
    return (halves[0] | halves[1]) != 0;
}

inline bool allLanes(I32x4 mask) {
    return !anyLane(~mask);
}

// The two low lanes.
inline void storeLow(void* to, F32x4 vector) {
    store(to, std::bit_cast<F64x2>(vector)[0]);
}

// Two floats as doubles.
inline F64x2 widen(const void* from) {
    return __builtin_convertvector(load<F32x2>(from), F64x2);
}

template <int A, int B, int C, int D>
F32x4 pick(F32x4 v) {
    return __builtin_shufflevector(v, v, A, B, C, D);
}

// (a, b, a, b) as floats. The zeros are added, not shuffled away, because the compiler picks the
// single wasm instruction only if all four lanes of the conversion are used.
inline F32x4 narrow(F64x2 v) {
    const auto low =
        __builtin_convertvector(__builtin_shufflevector(v, F64x2{}, 0, 1, 2, 3), F32x4);
    return low + pick<2, 3, 0, 1>(low);
}

// rotationColumns(rotationPhases({a, b})) is (cos a, sin a, -sin b, cos b) for angles in radians:
// the columns of a rotation when a equals b. It is within 5e-7, and exact at quarter turns so that
// such sprites stay sharp. One polynomial for all four lanes is several times faster than libm.

// Four angles in half turns, whose sines are wanted.
inline F32x4 rotationPhases(F64x2 radians) {
    // Whole turns go while still in doubles: a wheel that has spun for hours must not judder.
    constexpr double kRound = 0x1.8p52;  // adding and taking it away rounds to a whole number
    const F64x2 turns = radians * (0.5 * std::numbers::inv_pi);
    const F64x2 fraction = turns - ((turns + kRound) - kRound);
    return pick<0, 0, 1, 1>(narrow(fraction + fraction)) + F32x4{.5F, 0, 1, .5F};
}

inline F32x4 rotationColumns(F32x4 phases) {
    // sin(pi * (n + u / 2)) is sin(pi * u / 2), negated for odd n.
    constexpr float kRound = 0x1.8p23F;
    const F32x4 shifted = phases + kRound;
    const F32x4 u = (phases - (shifted - kRound)) * 2.0F;
    const U32x4 sign = std::bit_cast<U32x4>(shifted) << 31U;

    // Taylor's series, rearranged about the factor (1 - u^2) to hit 0 and 1 exactly.
    const F32x4 w = u * u;
    const F32x4 series =
        (0.57079633F - 0.07516777F * w) + (w * w) * (4.5248555e-3F - 1.5405e-4F * w);
    return std::bit_cast<F32x4>(std::bit_cast<U32x4>(u + u * (1.0F - w) * series) ^ sign);
}

// How many of their first bytes are the same, rounded down to a whole vector.
inline size_t matchingBytes(const void* a, const void* b, size_t count) {
    const auto at = [](const void* start, size_t offset) {
        return load<I32x4>(static_cast<const char*>(start) + offset);
    };
    size_t same = 0;
    while (same + sizeof(I32x4) <= count && allLanes(at(a, same) == at(b, same)))
        same += sizeof(I32x4);
    return same;
}

}  // namespace quadrille::simd
