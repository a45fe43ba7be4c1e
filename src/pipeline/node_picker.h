// The topmost node at a point of one view. Picker offers what is drawn there, and this adds clips,
// hit areas and nodes that are not to be picked. It remembers each ancestor for the length of a
// pick, so that depth is paid for once.
#pragma once

#include "pipeline/area_finder.h"
#include "pipeline/picker.h"

namespace quadrille {

// What only the host knows. It must not change the scene.
class PickHost {
public:
    virtual ~PickHost() = default;
    // A node that is not wanted lets the search through.
    virtual bool wants(Slot slot) = 0;
    // From 0 to 1.
    virtual double alphaOf(const ImageTexel& texel) = 0;
};

class NodePicker final : PickFilter {
public:
    NodePicker(const Stores& stores, const RecordStore& records, const Ownership& renderer)
        : stores_(stores), nodes_(stores.nodes), records_(records), areas_(nodes_, renderer) {}

    struct Question {
        const RenderScene& models;
        BranchId scene;
        Camera camera;
        const View& view;  // whose pixels are the target's units
        glm::dvec2 point;
    };

    // These make the indexes that picks would otherwise make after some scans.
    void prepare(const RenderScene& scene);
    void prepareAreas();
    // These make them only for what is large and has stayed still since the last call. The first
    // starts from the top, and stops when it has used up a budget of entries.
    void prepareRested(const RenderScene& scene, int32_t& budget);
    void prepareRestedAreas();

    // kNoSlot if there is none.
    Slot pick(const Question& question, PickHost& host);
    // Offers every node that is drawn at the point, topmost first, whatever clips it.
    bool offerDrawn(const Question& question, PickFilter& filter);

private:
    // Whether a branch and its ancestors let the point through.
    struct Gate {
        uint32_t stamp = 0;
        bool isOpen = false;
    };

    bool accepts(Slot slot) override;
    void tryHitAreas();
    bool isReachable(Slot slot);
    bool letsThrough(Slot slot);
    // Whether it has a mask, or is a clip.
    bool isCut(Slot slot) const;
    // The probe is in the node's space. `depth` counts the masks that the node is a part of.
    bool isWithinCuts(Slot slot, const Probe& probe, uint32_t depth);
    bool stencilCovers(Slot root, float threshold, const Probe& probe, uint32_t depth);
    Probe probeIn(Slot slot);
    glm::dvec2 pointIn(Slot slot);

    const Stores stores_;
    NodeStore& nodes_;
    const RecordStore& records_;

    const Question* question_ = nullptr;
    PickHost* host_ = nullptr;
    Slot found_ = kNoSlot;
    uint32_t stamp_ = 0;
    std::vector<Gate> gates_;  // by branch
    WorldCache worlds_;
    AreaFinder areas_;

    // Scratch.
    std::vector<Picker::MeshHit> meshHits_;
    std::vector<Slot> path_;
    std::vector<std::pair<Slot, double>> visits_;
};

}  // namespace quadrille
