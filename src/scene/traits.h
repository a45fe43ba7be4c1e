// All that the walk of the tree needs to know of most nodes, in one byte. Neighbours whose bytes
// are equal and plain, and whose materials are the same, go into the queue as one run.
#pragma once

#include <cstdint>

#include "core/blend_mode.h"

namespace quadrille {

enum class Geometry : uint8_t { None, Quad, Triangles, Primitive, Custom, Source, Mesh };

class Traits {
public:
    Traits() = default;
    // `plain` means visible, childless, not tilted, and with an inherited global z and mask.
    Traits(Geometry geometry, BlendMode blend, bool plain, bool hasMaterial)
        : bits_(static_cast<uint32_t>(geometry) | (static_cast<uint32_t>(blend) & 7U) << 4U |
                (plain ? kPlain : 0U) | (hasMaterial ? kHasMaterial : 0U)) {}

    Geometry geometry() const { return static_cast<Geometry>(bits_ & 7U); }
    // Only for plain quads, which never have factors.
    BlendMode blend() const { return static_cast<BlendMode>(bits_ >> 4U & 7U); }
    bool hasMaterial() const { return (bits_ & kHasMaterial) != 0; }
    bool isPlainQuad() const {
        return (bits_ & 15U) == (kPlain | static_cast<uint32_t>(Geometry::Quad));
    }
    bool operator==(const Traits&) const = default;

private:
    static constexpr uint32_t kPlain = 8;
    static constexpr uint32_t kHasMaterial = 128;

    uint8_t bits_ = 0;
};

}  // namespace quadrille
