// Hands out ranges of a table. A range keeps its address until it is given back, and giving back
// never allocates. An eighth of the table is kept free, and each search goes on from the last, so
// the ranges of one frame lie close together and travel in few uploads.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace quadrille {

class RangeAllocator {
public:
    // Every range starts and ends on a multiple of `granule`.
    explicit RangeAllocator(uint32_t granule) : granule_(granule) {}

    // `count` must come from roundUp. Returns the first address.
    uint32_t take(uint32_t count);
    void giveBack(uint32_t first, uint32_t count);
    // Where the table would end after a take() of so many.
    uint32_t endAfter(uint32_t count) const {
        const uint32_t length = roundUp(count) / granule_;
        return (findRoom(length) == end_ ? grownEnd(length) : end_) * granule_;
    }

    uint32_t roundUp(uint32_t count) const { return (count + granule_ - 1) / granule_ * granule_; }
    // No range reaches past this.
    uint32_t end() const { return end_ * granule_; }

private:
    uint32_t findRoom(uint32_t length) const;
    uint32_t grownEnd(uint32_t length) const;
    uint32_t findGap(uint32_t from, uint32_t to, uint32_t length) const;
    uint32_t skip(uint32_t from, uint32_t to, bool isFree) const;
    void mark(uint32_t first, uint32_t length, bool isFree);

    // The rest is counted in granules.
    uint32_t granule_;
    uint32_t end_ = 0;
    uint32_t freeCount_ = 0;
    uint32_t cursor_ = 0;  // where the last search ended
    std::vector<uint64_t> free_;
};

// One range, which is given back with its owner. The allocator must outlive it.
class Lease {
public:
    Lease() = default;
    Lease(Lease&& other) noexcept { swap(other); }
    Lease& operator=(Lease&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Lease() { reset(); }

    // Makes it hold at least `count`, and returns whether it had to move. One that grows takes
    // spare room, so that a size that varies settles down.
    bool fit(RangeAllocator& allocator, uint32_t count) {
        if (count <= size_ && size_ <= 4 * count + kAlwaysKept) return false;
        const bool grows = size_ > 0 && count > size_;
        const uint32_t size = allocator.roundUp(grows ? count + count / 4 : count);
        reset();
        allocator_ = &allocator;
        first_ = allocator.take(size);
        size_ = size;
        return true;
    }
    void reset() {
        if (size_ > 0) allocator_->giveBack(first_, std::exchange(size_, 0));
    }

    uint32_t first() const { return first_; }
    uint32_t size() const { return size_; }
    explicit operator bool() const { return size_ > 0; }

private:
    static constexpr uint32_t kAlwaysKept = 64;

    void swap(Lease& other) {
        std::swap(allocator_, other.allocator_);
        std::swap(first_, other.first_);
        std::swap(size_, other.size_);
    }

    RangeAllocator* allocator_ = nullptr;
    uint32_t first_ = 0;
    uint32_t size_ = 0;
};

}  // namespace quadrille
