// What one renderer keeps for one layer: its journal, its draw order and its models. A change in
// one layer costs the others nothing.
#pragma once

#include "assembler/steps.h"
#include "batch/chunk_list.h"
#include "batch/chunk_packer.h"
#include "batch/model_batcher.h"

namespace quadrille {

// For a layer that is drawn by itself, a scene or a target: what it needs, and how fresh it is.
// Times are readings of LayerSet's clock.
struct Surface {
    struct Sampled {
        gfx::ImageId image;
        uint32_t mask;
    };

    // These take in its batches and stencils too.
    std::vector<Sampled> sampled;
    std::vector<Slot> targets;  // that are in its tree
    std::vector<LightInstance> lights;
    uint64_t changedAt = 0;
    bool hasCustomDraws = false;
    bool isFinal = false;  // as in PrepareStep, for its last build

    uint64_t builtAt = 0;
    uint64_t visitedAt = 0;
    uint64_t drawnAt = 0;
    uint32_t drawnImageRevision = 0;
    bool hadCameras = false;
};

// How the views see a layer, in the space of its records.
struct Seen {
    std::vector<Sight> sights;
    double evenResolution = 0;  // as in PrepareStep
    bool isFlat = true;
    bool isIsolated = false;
};

struct Layer {
    struct MeshLook {
        MaterialId material;
        gfx::ImageId image;
        uint32_t mask;

        bool operator==(const MeshLook&) const = default;
    };

    Layer(BranchId root, const Stores& stores, uint32_t spritesPerChunk)
        : id(root), order(stores.nodes, root, journal, spritesPerChunk), batcher(stores) {}

    const BranchId id;
    Journal journal;

    // From ordering.
    ChunkList order;
    Inherited inherited;   // by a batch's children, when they were recorded
    uint32_t deepest = 0;  // of the branches that have been recorded
    Contents contents;
    uint32_t surveyedOrder = 0;  // the revision that those are of
    // A batch has a slice for each global z in it, and each slice has its place in the outer order.
    std::vector<double> sliceZs;

    // From preparing.
    Seen seen;

    // From packing.
    PackingRules rules;
    ModelBatcher batcher;
    uint32_t batchedOrder = 0;      // the revision that its models are of
    uint32_t materialRevision = 0;  // likewise
    MeshList meshes;
    std::vector<MeshLook> meshLooks;  // of each run of those that look alike

    Surface surface;
};

}  // namespace quadrille
