// The transforms of nodes to the world, worked out from their properties as they are now. Each
// branch's is kept until the next reset, so asking about every node of a deep chain is linear.
#pragma once

#include <vector>

#include "core/space.h"
#include "scene/node_store.h"

namespace quadrille {

struct WorldTransform {
    Affine flat{1.0};  // exact, but only for what is not tilted
    glm::mat4 deep{1.0F};
    bool isTilted = false;  // the node, or an ancestor

    // That of a child.
    WorldTransform below(const NodeBlock& b, Slot slot) const;
};

class WorldCache {
public:
    // Call it whenever a node may have changed.
    void reset() { ++stamp_; }
    WorldTransform of(const NodeStore& nodes, Slot slot);

private:
    struct Entry {
        WorldTransform world;
        uint32_t stamp = 0;
    };

    std::vector<Entry> entries_;  // by branch
    std::vector<Slot> path_;
    uint32_t stamp_ = 1;
};

}  // namespace quadrille
