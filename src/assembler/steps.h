// What a frame gives to each method of an Assembler. UpdateStep has a file of its own.
#pragma once

#include "batch/interest.h"
#include "batch/record_store.h"
#include "scene/camera.h"
#include "scene/node_math.h"

namespace quadrille {

// Kinds serve a whole page, and each renderer must leave the others' nodes alone.
class Ownership {
public:
    virtual ~Ownership() = default;
    // Whether a node is in this renderer's scene, or in a target or a stencil that it has drawn.
    virtual bool owns(Slot slot) const = 0;
    // Whether the renderer has, besides, started to keep the node's layer up to date.
    virtual bool draws(Slot slot) const = 0;
};

namespace animation_event {
inline constexpr uint32_t kFrame = 1;
inline constexpr uint32_t kLoop = 2;
inline constexpr uint32_t kComplete = 4;
// No event of the program's: the node's class has work to do now that time has passed.
inline constexpr uint32_t kTick = 8;
}  // namespace animation_event

struct AnimationEvent {
    Slot node;
    uint32_t events;  // bits from animation_event
};

// In this step and the next, a kind only writes the properties of nodes, as a program would.
struct AdvanceStep {
    // As in Ownership. Neighbours mostly share a layer, and so the answer.
    bool owns(Slot slot) const {
        const BranchId layer = stores.nodes.block(slot).layer[slot];
        if (std::exchange(lastLayer, layer) != layer) ownsLastLayer = renderer.owns(slot);
        return ownsLastLayer;
    }
    // By the node's own clock.
    double secondsFor(Slot slot) const { return rendererSeconds * paceOf(stores.nodes, slot); }

    Stores stores;
    const Ownership& renderer;
    double rendererSeconds;
    std::vector<AnimationEvent>& events;  // for the program's listeners
    mutable BranchId lastLayer = kNoBranch;
    mutable bool ownsLastLayer = false;
};

struct StartStep {
    Stores stores;
    const Ownership& renderer;
    std::span<const Camera> cameras;
    glm::dvec2 screenSize;
    BranchId overlay;  // which no camera moves
};

// What one camera sees of a layer.
struct Sight {
    Box area;
    double scale = 1;  // pixels to a unit
    uint32_t mask = UINT32_MAX;
    glm::dmat2 toPixels{1.0};
    double resolution = 1;  // pixels to a CSS pixel

    // For what is seen in perspective. It is a guess, which holds until that is far away.
    Box widened(bool inPerspective) const {
        return inPerspective ? area.grown(area.size() * 4.0) : area;
    }
    bool operator==(const Sight&) const = default;
};

struct PrepareStep {
    // Whether `sights` tell what can be seen of the node, and at what scale.
    bool knowsViewsOf(ShownNode shown) const {
        return isFlat && !isShared && !shown.isTilted && !shown.isDisplaced;
    }

    Stores stores;
    UpdateStep& update;             // for UpdateStep::redraw
    std::span<const Sight> sights;  // in the space of the layer's records
    double scale;                   // pixels to a unit of that space, in the closest view
    // If there is one view, and it keeps circles round, its resolution. Otherwise zero.
    double evenResolution;
    bool isFlat;      // to every view
    bool isIsolated;  // as in ShownNode, for the layer as a whole
    bool isShared;    // it is a stencil or a mask, and is prepared for each of its users in turn
    bool isFinal;     // the picture will be kept, so no work may be left for a later frame
    std::vector<LightInstance>& lights;
    Interest& interest;  // a kind may narrow it
};

struct ModelStep {
    Stores stores;
    gfx::Device& device;
    RecordStore& records;  // for RecordStore::stateOf
};

}  // namespace quadrille
