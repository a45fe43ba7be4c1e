// Colours cross from JavaScript as 0xAARRGGBB, not premultiplied, and reach the GPU as
// premultiplied RGBA bytes.
#pragma once

#include "core/simd.h"

namespace quadrille {

// Red, green, blue and alpha from 0 to 1.
inline simd::F32x4 unpackColor(uint32_t argb) {
    using namespace simd;
    // Each channel is masked where it lies, as wasm has no shift by a different count in each lane.
    const U32x4 masked =
        U32x4{argb, argb, argb, argb >> 8U} & U32x4{0xFF0000, 0xFF00, 0xFF, 0xFF0000};
    const auto channels = __builtin_convertvector(std::bit_cast<I32x4>(masked), F32x4);
    return channels / F32x4{0xFF0000, 0xFF00, 0xFF, 0xFF0000};
}

// The reverse of packColor.
inline simd::F32x4 unpackBytes(uint32_t rgba) {
    return simd::pick<2, 1, 0, 3>(unpackColor(rgba));
}

inline simd::F32x4 premultiply(simd::F32x4 color) {
    return color * __builtin_shufflevector(color, simd::F32x4{1, 1, 1, 1}, 3, 3, 3, 4);
}

// Channels from 0 to 1 as bytes, red in the lowest.
inline uint32_t packColor(simd::F32x4 color) {
    using namespace simd;
    // Adding 2^23 rounds, and leaves the whole number in the low bits of each float.
    const auto b = std::bit_cast<U8x16>(color * 255.0F + 0x1p23F);
    const U8x16 low =
        __builtin_shufflevector(b, b, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12);
    return std::bit_cast<U32x4>(low)[0];
}

}  // namespace quadrille
