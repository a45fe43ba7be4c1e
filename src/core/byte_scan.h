// Searches of flag arrays, eight bytes at a time. A scan of 100,000 clean flags takes microseconds,
// which is cheaper than keeping a list of the dirty ones in every setter.
#pragma once

#include <bit>
#include <cstdint>

#include "core/simd.h"

namespace quadrille {

// The first index in [at, end) whose byte is not `value`, or `end`.
inline uint32_t skipBytes(const uint8_t* bytes, uint32_t at, uint32_t end, uint8_t value) {
    static_assert(std::endian::native == std::endian::little);
    const uint64_t pattern = value * 0x0101010101010101ULL;
    const auto differsIn = [&](uint32_t offset) {
        return simd::load<simd::U64x2>(bytes + at + offset) ^ pattern;
    };
    for (; at + 8 <= end; at += 8) {
        const uint64_t difference = simd::load<uint64_t>(bytes + at) ^ pattern;
        if (difference != 0) return at + std::countr_zero(difference) / 8;
        // Where eight are alike, thousands often are.
        while (at + 72 <= end) {
            const simd::U64x2 any = differsIn(8) | differsIn(24) | differsIn(40) | differsIn(56);
            if ((any[0] | any[1]) != 0) break;
            at += 64;
        }
    }
    while (at < end && bytes[at] == value) ++at;
    return at;
}

// Calls visit(first, last, value) for each run [first, last) of equal bytes that are not zero.
template <class Visit>
void forEachRun(const uint8_t* bytes, uint32_t at, uint32_t end, Visit visit) {
    while ((at = skipBytes(bytes, at, end, 0)) < end) {
        const uint8_t value = bytes[at];
        const uint32_t last = skipBytes(bytes, at + 1, end, value);
        visit(at, last, value);
        at = last;
    }
}

}  // namespace quadrille
