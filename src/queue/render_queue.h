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
#include "queue/render_command.h"

namespace quadrille {

class RenderQueue {
public:
    void clear();

    // Adds nodes with the state in `command`. Quads join the run before them when the two have
    // equal state, so a crowd of sprites is one command.
    void push(const RenderCommand& command, std::span<const Slot> nodes);
    uint32_t nodeCount() const { return static_cast<uint32_t>(nodes_.size()); }

    void sort();

    // The commands in draw order, after sort().
    uint32_t size() const { return static_cast<uint32_t>(order_.size()); }
    const RenderCommand& operator[](uint32_t position) const { return commands_[order_[position]]; }
    std::span<const Slot> nodesOf(const RenderCommand& command) const {
        return std::span(nodes_).subspan(command.first, command.count);
    }

private:
    enum Bucket : uint8_t { Behind, Opaque3d, Transparent3d, Level, InFront, BucketCount };

    static Bucket bucketOf(const RenderCommand& command);
    bool continuesRun(const RenderCommand& next) const;

    std::vector<RenderCommand> commands_;
    std::vector<Slot> nodes_;
    std::array<std::vector<uint32_t>, BucketCount> buckets_;  // indices of commands
    std::vector<uint32_t> order_;
    RadixSorter sorter_;
};

}  // namespace quadrille
