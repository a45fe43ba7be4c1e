// Searches of flag arrays, eight bytes at a time. A scan of 100,000 clean flags takes microseconds,
// which is cheaper than keeping a list of the dirty ones in every setter.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "core/simd.h"

namespace quadrille {

// The first index in [at, end) whose flags are not `value`, or `end`.
template <class Flags>
uint32_t skipEqual(const Flags* items, uint32_t at, uint32_t end,
                   std::type_identity_t<Flags> value) {
    static_assert(std::endian::native == std::endian::little);
    constexpr uint32_t kInWord = 8 / sizeof(Flags);
    std::array<Flags, kInWord> copies;
    copies.fill(value);
    const auto pattern = std::bit_cast<uint64_t>(copies);
    const auto differsIn = [&](uint32_t word) {
        return simd::load<simd::U64x2>(items + at + word * kInWord) ^ pattern;
    };
    for (; at + kInWord <= end; at += kInWord) {
        const uint64_t difference = simd::load<uint64_t>(items + at) ^ pattern;
        if (difference != 0) return at + std::countr_zero(difference) / (8 * sizeof(Flags));
        // Where a few are alike, thousands often are.
        while (at + 9 * kInWord <= end) {
            const simd::U64x2 any = differsIn(1) | differsIn(3) | differsIn(5) | differsIn(7);
            if ((any[0] | any[1]) != 0) break;
            at += 8 * kInWord;
        }
    }
    while (at < end && items[at] == value) ++at;
    return at;
}

// Calls visit(first, last, value) for each run [first, last) of equal flags that are not zero.
template <class Flags, class Visit>
void forEachRun(const Flags* items, uint32_t at, uint32_t end, Visit visit) {
    while ((at = skipEqual(items, at, end, 0)) < end) {
        const Flags value = items[at];
        const uint32_t last = skipEqual(items, at + 1, end, value);
        visit(at, last, value);
        at = last;
    }
}

}  // namespace quadrille
