// What one renderer keeps for one layer: its commands, its pages and its models. A change in one
// layer costs the others nothing.
#pragma once

#include "assembler/steps.h"
#include "batch/model_batcher.h"
#include "pipeline/layer_depth.h"
#include "queue/group_command_manager.h"

namespace quadrille {

// The earliest step that must run again. Each implies the ones before it in this list.
enum class Redo : uint8_t { Nothing, Fill, Pack, Record };

// What a node takes from its parent unless it has its own.
struct Inherited {
    double globalZ = 0;
    uint32_t mask = 1;
    uint32_t tilt = 0;

    bool operator==(const Inherited&) const = default;
};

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

    uint64_t builtAt = 0;
    uint64_t visitedAt = 0;
    uint64_t drawnAt = 0;
    uint32_t drawnImageRevision = 0;
    bool hadCameras = false;
};

// One kind's part of a layer.
struct KindInLayer {
    Assembler* kind;
    std::vector<ShownNode> nodes;  // if the kind prepares
    std::unique_ptr<LayerState> state;
};

// What a layer's commands allow its packing to do.
struct Survey {
    bool mayErase = false;  // whether anything in it could make an opaque target translucent
    bool hasFilters = false;
    std::vector<uint8_t> clipsInShader;  // by a group's queue: whether all its content could
};

struct Layer {
    Layer(BranchId root, uint32_t token, gfx::Device& device, const Stores& stores,
          QuadBuffer& quads)
        : id(root), claim(token), depth(device), batcher(device, stores, quads) {}

    void require(Redo step) { redo = std::max(redo, step); }
    KindInLayer& partOf(Assembler* kind) {
        const auto found = std::ranges::find(kinds, kind, &KindInLayer::kind);
        return found != kinds.end() ? *found : kinds.emplace_back(KindInLayer{kind});
    }

    const BranchId id;
    const uint32_t claim;
    Redo redo = Redo::Record;
    uint32_t packing = 1;  // goes up whenever its cells or its tree may have changed
    uint64_t changedAt = 0;
    uint32_t materialRevision = 0;  // when it was last prepared

    // From recording.
    bool isBatch = false;
    Inherited inherited;
    uint32_t outerTilt = 0;  // for a batch, in the layer around it
    LayerDepth depth;
    GroupCommandManager commands;
    std::vector<BranchId> batches;
    std::vector<Slot> targets;
    std::vector<KindInLayer> kinds;
    std::vector<ShownNode> sources;
    // A batch has a slice for each global z in it, and each slice has its place in the outer order.
    std::vector<double> sliceZs;

    // From packing.
    Survey survey;
    bool isUnderFilters = false;  // for a batch or a stencil
    bool addsWithoutBreak = false;
    bool isFlat = true;  // to every view, so that the shader can clip it
    ModelBatcher batcher;
    std::vector<uint32_t> sliceStarts;  // in models, and then the end

    Surface surface;
};

}  // namespace quadrille
