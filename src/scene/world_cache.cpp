#include "scene/world_cache.h"

#include <ranges>

#include "scene/node_math.h"
#include "scene/node_space.h"

namespace quadrille {

WorldTransform WorldCache::of(const NodeStore& nodes, Slot slot) {
    entries_.resize(nodes.branchCount());
    WorldTransform world;
    path_.clear();
    for (; slot != kNoSlot && nodes.roleOf(slot) != Role::Target; slot = nodes.parentOf(slot)) {
        const Entry& known = entries_[nodes.block(slot).branch[slot]];
        if (known.stamp == stamp_) {
            world = known.world;
            break;
        }
        path_.push_back(slot);
    }
    for (const Slot step : std::views::reverse(path_)) {
        const NodeBlock& b = nodes.block(step);
        world = world.below(b, step);
        if (b.branch[step] != kNoBranch) entries_[b.branch[step]] = {world, stamp_};
    }
    return world;
}

}  // namespace quadrille
