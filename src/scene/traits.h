// All that the walk of the tree needs to know of most nodes, in two bytes. Neighbours whose traits
// are equal and plain, and whose materials are the same, go into the queue as one run.
#pragma once

#include <cstdint>

#include "core/blend_mode.h"

namespace quadrille {

// How a node is drawn.
enum class Geometry : uint8_t {
    None,
    Quad,       // one rectangle that shows the node's frame
    Grid,       // the same, cut into three by three cells that stretch apart
    Window,     // one rectangle that shows any UVs of the stored frame
    Pattern,    // the same, with UVs that reach outside it
    Triangles,  // those of its RenderData
    Primitive,  // vertices in buffers of its own
    Custom,     // a callback
    Source,     // the quads of its QuadSource
    Mesh,       // instances of 3D geometry
};

// Whether it is drawn from its record and data alone, and covers the whole of its edges.
inline bool isCells(Geometry geometry) {
    return geometry >= Geometry::Grid && geometry <= Geometry::Pattern;
}

// Whether it draws the rectangle of its edges, which is then where it is picked.
inline bool isRectangle(Geometry geometry) {
    return geometry == Geometry::Quad || isCells(geometry);
}

class Traits {
public:
    Traits() = default;
    // `plain` means visible, childless, not tilted, and with an inherited global z and mask.
    Traits(Geometry geometry, BlendMode blend, bool plain, bool hasMaterial, bool tilted)
        : bits_(static_cast<uint32_t>(geometry) | static_cast<uint32_t>(blend) << 8U |
                (plain ? kPlain : 0U) | (hasMaterial ? kHasMaterial : 0U) |
                (tilted ? kTilted : 0U)) {}

    Geometry geometry() const { return static_cast<Geometry>(bits_ & kGeometry); }
    void setGeometry(Geometry to) { bits_ = (bits_ & ~kGeometry) | static_cast<uint32_t>(to); }
    BlendMode blend() const { return static_cast<BlendMode>(bits_ >> 8U); }
    bool hasMaterial() const { return (bits_ & kHasMaterial) != 0; }
    bool isTilted() const { return (bits_ & kTilted) != 0; }
    // Whether its placement and colour are in the GPU's tables.
    bool hasRecord() const {
        return (bits_ & kGeometry) - 1U < static_cast<uint32_t>(Geometry::Triangles);
    }
    bool isPlainQuad() const {
        return (bits_ & (kGeometry | kPlain)) == (kPlain | static_cast<uint32_t>(Geometry::Quad));
    }
    bool operator==(const Traits&) const = default;

private:
    static constexpr uint32_t kGeometry = 15;
    static constexpr uint32_t kPlain = 16;
    static constexpr uint32_t kHasMaterial = 32;
    static constexpr uint32_t kTilted = 64;

    uint16_t bits_ = 0;
};

}  // namespace quadrille
