// Handles: a slot and a generation in 32 bits. All zeros is the null handle, so generations start
// at one.
#pragma once

#include <cstdint>

namespace quadrille {

inline constexpr uint32_t kSlotBits = 21;
inline constexpr uint32_t kSlotCount = 1U << kSlotBits;
inline constexpr uint32_t kLastGeneration = UINT32_MAX >> kSlotBits;

template <class Tag>
struct Handle {
    uint32_t bits = 0;

    static constexpr Handle of(uint32_t slot, uint32_t generation) {
        return {generation << kSlotBits | slot};
    }
    constexpr uint32_t slot() const { return bits & (kSlotCount - 1); }
    constexpr uint32_t generation() const { return bits >> kSlotBits; }
    constexpr explicit operator bool() const { return bits != 0; }
    bool operator==(const Handle&) const = default;
};

// The slot of a node that is known to be alive. Inner loops use it in place of a handle.
using Slot = uint32_t;
inline constexpr Slot kNoSlot = UINT32_MAX;

}  // namespace quadrille
