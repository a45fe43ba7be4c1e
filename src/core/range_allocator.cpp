#include "core/range_allocator.h"

#include <algorithm>
#include <bit>

namespace quadrille {

uint32_t RangeAllocator::take(uint32_t count) {
    const uint32_t length = count / granule_;
    if (length == 0) return 0;
    uint32_t first = findRoom(length);
    if (first == end_) {
        const uint32_t end = grownEnd(length);
        free_.resize(end / 64 + 1);
        mark(end_, end - end_, true);
        freeCount_ += end - end_;
        end_ = end;
        // It joins any gap that the old end had.
        while (first > 0 && skip(first - 1, first, true) == first) --first;
    }
    mark(first, length, false);
    freeCount_ -= length;
    cursor_ = first + length;
    return first * granule_;
}

// Returns the end if the table must grow.
uint32_t RangeAllocator::findRoom(uint32_t length) const {
    if (freeCount_ < length + end_ / 8) return end_;
    const uint32_t first = findGap(cursor_, end_, length);
    return first != end_ ? first : findGap(0, end_, length);
}

uint32_t RangeAllocator::grownEnd(uint32_t length) const {
    return std::max(end_ + end_ / 4, (end_ + length) / 6 * 7 + 7);
}

void RangeAllocator::giveBack(uint32_t first, uint32_t count) {
    mark(first / granule_, count / granule_, true);
    freeCount_ += count / granule_;
}

// Returns `to` if there is none.
uint32_t RangeAllocator::findGap(uint32_t from, uint32_t to, uint32_t length) const {
    while ((from = skip(from, to, false)) + length <= to) {
        const uint32_t stop = skip(from, from + length, true);
        if (stop == from + length) return from;
        from = stop;
    }
    return to;
}

// The first granule in [from, to) that differs from `isFree`, or `to`.
uint32_t RangeAllocator::skip(uint32_t from, uint32_t to, bool isFree) const {
    for (; from < to; from += 64 - from % 64) {
        const uint64_t differing = (isFree ? ~free_[from / 64] : free_[from / 64]) >> from % 64;
        if (differing != 0) return std::min<uint32_t>(from + std::countr_zero(differing), to);
    }
    return to;
}

void RangeAllocator::mark(uint32_t first, uint32_t length, bool isFree) {
    while (length > 0) {
        const uint32_t bits = std::min(length, 64 - first % 64);
        const uint64_t mask = UINT64_MAX >> (64 - bits) << first % 64;
        uint64_t& word = free_[first / 64];
        word = isFree ? word | mask : word & ~mask;
        first += bits;
        length -= bits;
    }
}

}  // namespace quadrille
