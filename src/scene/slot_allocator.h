// Which slots have nodes. It gives out the lowest free one, so that a crowd made after another has
// gone lies in order in memory again. Giving one back never allocates.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "core/handle.h"

namespace quadrille {

class SlotAllocator {
public:
    // Every slot below this has been used.
    uint32_t end() const { return end_; }
    uint32_t liveCount() const { return end_ - freeCount_; }
    bool hasFree() const { return freeCount_ > 0; }

    // Before the end passes this, so that take() cannot fail.
    void reserve(uint32_t count) { free_.resize(count / 64); }
    Slot take() {
        if (freeCount_ == 0) return end_++;
        while (free_[lowestWord_] == 0) ++lowestWord_;
        uint64_t& word = free_[lowestWord_];
        const Slot slot = 64 * lowestWord_ + std::countr_zero(word);
        word &= word - 1;
        --freeCount_;
        return slot;
    }
    void giveBack(Slot slot) {
        free_[slot / 64] |= uint64_t{1} << slot % 64;
        lowestWord_ = freeCount_++ == 0 ? slot / 64 : std::min(lowestWord_, slot / 64);
    }

private:
    std::vector<uint64_t> free_;
    uint32_t lowestWord_ = 0;  // no word below it has a free slot
    uint32_t freeCount_ = 0;
    uint32_t end_ = 0;
};

}  // namespace quadrille
