// A node's own crowd of quads, such as particles or tiles. They take a cell each, and batch as
// sprites do, but are not nodes: the source says what they are when it is asked.
#pragma once

#include <span>

#include "material/frame_store.h"

namespace quadrille {

class NodeStore;

struct SourceNode {
    const NodeStore& nodes;
    const FrameStore& frames;
    Slot slot;
};

// Where to write quads, in the space of the layer's cells: 2, 4 and 2 floats for each.
struct QuadPlaces {
    float* origins;
    float* axes;
    float* tints;  // null unless the source has them; see packTint
};

// Two channels from 0 to 1 share a float, as 12 bits each of what they take away. So zero is white.
inline simd::F32x4 packTint(simd::F32x4 high, simd::F32x4 low) {
    const auto level = [](simd::F32x4 channel) {
        return (channel * -4095.0F + (4095.0F + 0x1p23F)) - 0x1p23F;
    };
    return level(high) * 4096.0F + level(low);
}

class QuadSource {
public:
    enum class Change : uint8_t {
        None,
        Repainted,  // only the corners of those in repainted()
        Moved,      // places and tints
        Layout,     // anything, their number and their images included
        Lost,       // the same, because a texture has been destroyed
    };
    struct Run {
        gfx::ImageId image;
        uint32_t end;
    };

    virtual ~QuadSource() = default;

    // Tiles lie edge to edge, and are drawn so that no seam shows. Other quads have tints.
    virtual bool hasTiles() const { return false; }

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
    // The quads from this one on that have its image.
    virtual Run runFrom(const SourceNode& node, uint32_t quad) const = 0;
    virtual const QuadCorners& cornersOf(const SourceNode& node, uint32_t quad) const = 0;
    virtual void place(const SourceNode& node, uint32_t first, uint32_t count,
                       QuadPlaces out) const = 0;
};

}  // namespace quadrille
