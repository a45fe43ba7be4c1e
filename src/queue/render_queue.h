// Commands in five buckets, which draw in this order:
//
//   global z < 0 | opaque 3D | transparent 3D | global z = 0 | global z > 0
//
// The first and the last are sorted by global z. Otherwise, and in ties, commands keep the order in
// which they were pushed.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/handle.h"
#include "core/radix_sort.h"
#include "queue/command_list.h"

namespace quadrille {

class RenderQueue {
public:
    void clear();

    // As CommandList::add.
    void push(const RenderCommand& command, std::span<const Slot> nodes);

    void sort();

    // The commands in draw order, after sort().
    uint32_t size() const { return static_cast<uint32_t>(order_.size()); }
    const RenderCommand& operator[](uint32_t position) const {
        return list_.commands()[order_[position]];
    }
    std::span<const Slot> nodesOf(const RenderCommand& command) const {
        return list_.nodesOf(command);
    }

private:
    enum Bucket : uint8_t { Behind, Opaque3d, Transparent3d, Level, InFront, BucketCount };

    static Bucket bucketOf(const RenderCommand& command);

    CommandList list_;
    std::array<std::vector<uint32_t>, BucketCount> buckets_;  // indices of commands
    std::vector<uint32_t> order_;
    RadixSorter sorter_;
};

}  // namespace quadrille
