// What a frame gives to each method of an Assembler. UpdateStep has a file of its own.
#pragma once

#include <memory>

#include "scene/camera.h"
#include "scene/stores.h"

namespace quadrille {

namespace gfx {
class Device;
}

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
}  // namespace animation_event

struct AnimationEvent {
    Slot node;
    uint32_t events;  // bits from animation_event
};

// In this step and the next, a kind only writes the properties of nodes, as a program would.
struct AdvanceStep {
    Stores stores;
    const Ownership& renderer;
    double seconds;
    std::vector<AnimationEvent>& events;  // for the program's listeners
};

struct StartStep {
    Stores stores;
    const Ownership& renderer;
    std::span<const Camera> cameras;
    glm::dvec2 screenSize;
};

// What one camera sees of a layer.
struct Sight {
    Box area;
    double scale = 1;  // pixels to a unit
    uint32_t mask = UINT32_MAX;

    // For what is seen in perspective. It is a guess, which holds until that is far away.
    Box widened(bool inPerspective) const {
        return inPerspective ? area.grown(area.size() * 4.0) : area;
    }
    bool operator==(const Sight&) const = default;
};

// A base for what one kind keeps for one layer of one renderer, such as GL buffers.
struct LayerState {
    virtual ~LayerState() = default;
};

struct LayerStep {
    Stores stores;
    gfx::Device& device;
    std::unique_ptr<LayerState>& kept;

    // Made on first use. A kind must always ask for the same type.
    template <class State>
    State& state() const {
        if (!kept) kept = std::make_unique<State>();
        return static_cast<State&>(*kept);
    }
};

struct PrepareStep : LayerStep {
    std::span<const Sight> sights;  // in the space of the layer's cells
    double scale;                   // pixels to a unit of that space, in the closest view
    bool hasChanged;                // whether any node of the layer has, since the last frame
    bool isFlat;                    // to every view
    bool hasFilters;                // which can bring into view what lies outside it
    std::vector<LightInstance>& lights;
};

}  // namespace quadrille
