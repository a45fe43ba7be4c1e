// Joins the segments of a layer's chunks into models, and puts the edges of groups around them. It
// looks at no entry, so it costs no more than a view of the result does.
#pragma once

#include "batch/chunk.h"

namespace quadrille {

class ModelBatcher {
public:
    explicit ModelBatcher(const Stores& stores) : stores_(stores), nodes_(stores.nodes) {}

    void batch(std::span<Chunk* const> chunks);
    // After materials have changed: whether batching again would give the same models.
    bool stillHolds() const { return meetings_.stillHold(stores_.materials); }

    RenderScene& scene() { return scene_; }
    // For a batch: the models [first, end) of the slice with this global z.
    std::pair<uint32_t, uint32_t> sliceAt(double globalZ) const;

private:
    BranchId outerOf(BranchId group) const;
    void leaveGroupsOutside(BranchId group);
    void enterGroups(BranchId container);
    Model& add(const model::Any& what, Slot subject);
    void addSegment(const Chunk& chunk, Segment& segment);
    bool extendsLast(Segment& segment);
    void addCommand(const Chunk& chunk, const Segment& segment);

    const Stores stores_;
    const NodeStore& nodes_;
    RenderScene scene_;
    std::vector<double> outerZs_;  // by model
    MaterialMeetings meetings_;

    double outerZ_ = 0;
    std::vector<BranchId> open_;
};

}  // namespace quadrille
