#include "forward/target_pool.h"

#include <algorithm>
#include <bit>

namespace quadrille {
namespace {

constexpr uint32_t kIdleFrames = 120;
constexpr int64_t kKeptTexels = 4 << 20;

// Few sizes, so that a node that turns or grows goes on finding one.
int roundUp(int length) {
    constexpr int kStep = 256;
    if (length > kStep) return (length + kStep - 1) / kStep * kStep;
    return static_cast<int>(std::bit_ceil<uint32_t>(std::max(length, 32)));
}

}  // namespace

gfx::RenderTarget& TargetPool::take(glm::ivec2 size, bool isMultisampled) {
    const glm::ivec2 rounded(roundUp(size.x), roundUp(size.y));
    Entry* best = nullptr;
    // Each is cleared whole, so one that is far too large would waste time.
    int leastArea = 4 * rounded.x * rounded.y + 1;
    for (Entry& entry : entries_) {
        const int area = entry.size.x * entry.size.y;
        if (entry.taken || entry.target->isMultisampled() != isMultisampled ||
            entry.size.x < size.x || entry.size.y < size.y || area >= leastArea)
            continue;
        best = &entry;
        leastArea = area;
    }
    if (!best) {
        entries_.push_back(
            {std::make_unique<gfx::RenderTarget>(device_, gfx::ImageId{}, isMultisampled),
             rounded});
        best = &entries_.back();
    }
    best->taken = true;
    best->idleFrames = 0;
    best->target->reserve({.size = best->size});
    return *best->target;
}

void TargetPool::giveBack(const gfx::RenderTarget& target) {
    for (Entry& entry : entries_) entry.taken &= entry.target.get() != &target;
}

void TargetPool::trim() {
    int64_t texels = 0;
    bool isInUse = false;
    for (Entry& entry : entries_) {
        texels += int64_t{entry.size.x} * entry.size.y;
        isInUse |= ++entry.idleFrames <= kIdleFrames;
    }
    // A node that swells and shrinks comes back to each of its sizes.
    if (isInUse && texels <= kKeptTexels) return;
    std::erase_if(entries_, [](const Entry& entry) { return entry.idleFrames > kIdleFrames; });
}

}  // namespace quadrille
