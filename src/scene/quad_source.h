// A node's own crowd of quads, such as particles or tiles. They take a record each, and batch as
// sprites do, but are not nodes: the source says what they are when it is asked.
#pragma once

#include <span>

#include "core/simd.h"
#include "material/frame_store.h"
#include "material/record_look.h"

namespace quadrille {

class NodeStore;

struct SourceNode {
    const NodeStore& nodes;
    const FrameStore& frames;
    Slot slot;
};

// Where to write quads, in the space of the layer's records: 2 and 4 floats, and a look, for each.
struct QuadPlaces {
    float* origins;
    float* axes;
    RecordLook* looks;   // null for tiles, whose looks the renderer writes
    RecordLook ownLook;  // the node's, which each quad tints
};

class QuadSource {
public:
    enum class Change : uint8_t {
        None,
        Repainted,  // only the pictures of those in repainted()
        Moved,      // places and tints
        Layout,     // anything, their number and their images included
        Lost,       // the same, because a texture has been destroyed
    };

    virtual ~QuadSource() = default;

    // Tiles lie edge to edge, and are drawn so that no seam shows. Each has a picture of its own.
    // Other quads show the node's frame, and are taken to move on every frame.
    virtual bool hasTiles() const { return false; }

    // For tiles: whether their clear corners overlap their neighbours, as those of diamonds do.
    virtual bool interlocks() const { return false; }
    // For tiles: the most texels that any has to a unit.
    virtual float density() const { return 1; }

    // Returns bits from animation_event.
    virtual uint32_t advance(const SourceNode& node, double seconds) = 0;
    // Before each frame that draws it, with what the views see of the node's space.
    virtual Change refresh(const SourceNode& node, std::span<const Box> areas) = 0;
    // Whether a refresh would find a change, even if its node and the views are as they were.
    virtual bool isStale() const = 0;
    virtual Box bounds(const SourceNode& node) const = 0;

    // These hold from one refresh to the next.
    virtual uint32_t count() const = 0;
    virtual std::span<const uint32_t> repainted() const { return {}; }
    virtual QuadPicture pictureOf(uint32_t /*tile*/) const { return {}; }
    virtual void place(const SourceNode& node, QuadPlaces out) const = 0;
};

}  // namespace quadrille
