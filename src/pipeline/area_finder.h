// Finds the hit areas that may hold a point. Those that stay still get an index for each layer, and
// only the rest, which NodeColumns lists as loose, are scanned.
#pragma once

#include "assembler/steps.h"
#include "core/band_index.h"
#include "scene/world_cache.h"

namespace quadrille {

class AreaFinder {
public:
    AreaFinder(NodeStore& nodes, const Ownership& renderer) : nodes_(nodes), renderer_(renderer) {}

    // Indexes all of its renderer's that it can, once a frame has placed the branches.
    void prepare(WorldCache& worlds);
    // Whether many more are loose than at the first call after the last `prepare`. Those are taken
    // to be the ones that keep moving.
    bool hasManyNew() {
        const size_t loose = nodes_.looseAreas().size();
        if (!restless_) restless_ = loose;
        return loose > 2 * *restless_ + kFewAreas;
    }

    // Calls visit(input) for each candidate, and returns how many it scanned. `pointIn(slot)` is
    // the point in a node's space.
    template <class PointIn, class Visit>
    uint32_t find(WorldCache& worlds, PointIn pointIn, Visit visit) {
        if (scanned_ > kScansToMake * nodes_.inputs().size()) prepare(worlds);
        for (Indexed& layer : layers_) {
            const Branch& root = nodes_.branch(layer.id);
            if (!root.hasOwnSpace()) continue;
            const glm::vec2 point = apply(root.world, pointIn(root.node));
            layer.index.findLast(point, 0, layer.nodes.size(), [&](uint32_t at) {
                const NodeInput* input = nodes_.inputOf(layer.nodes[at]);
                if (input && input->hitArea && !input->isLoose) visit(*input);
                return false;
            });
        }
        return scanLoose(pointIn, visit);
    }

private:
    // An area takes far longer to index than to rule out.
    static constexpr uint32_t kScansToMake = 32;
    static constexpr size_t kFewAreas = 256;

    struct Indexed {
        BranchId id;
        std::vector<Slot> nodes;
        BandIndex index;
    };

    // Most areas are far from the point, and siblings can be ruled out with no transform of their
    // own.
    template <class PointIn, class Visit>
    uint32_t scanLoose(PointIn pointIn, Visit visit) {
        BranchId parent = kNoBranch;
        glm::dvec2 inParent(kUnset);
        for (const Slot slot : nodes_.looseAreas()) {
            const NodeInput* input = nodes_.inputOf(slot);
            if (!input || !input->hitArea) continue;
            const NodeBlock& b = nodes_.block(slot);
            if (std::exchange(parent, b.parent[slot]) != b.parent[slot] &&
                nodes_.parentOf(slot) != kNoSlot)
                inParent = pointIn(nodes_.parentOf(slot));
            if (!isFar(*input, inParent)) visit(*input);
        }
        const auto count = static_cast<uint32_t>(nodes_.looseAreas().size());
        scanned_ += count;
        return count;
    }
    bool isFar(const NodeInput& input, glm::dvec2 inParent) const;

    NodeStore& nodes_;
    const Ownership& renderer_;
    std::vector<Indexed> layers_;
    uint32_t scanned_ = 0;  // since the indexes were made
    std::optional<size_t> restless_ = 0;
};

}  // namespace quadrille
