// A node's properties as plain data, and the writes that JavaScript's setters make for them.
#pragma once

#include <cstring>

#include "scene/stores.h"
#include "support/node_kind.h"

namespace quadrille::test {

struct Tilt {
    double z = 0;
    double rotationX = 0;
    double rotationY = 0;

    bool operator==(const Tilt&) const = default;
    bool isSet() const { return *this != Tilt{}; }
};

struct Properties {
    glm::dvec2 position{0, 0};
    double rotation = 0;
    glm::dvec2 scale{1, 1};
    glm::dvec2 skew{0, 0};
    double opacity = 1;
    uint32_t tint = 0xFFFFFFFF;
    bool visible = true;
    double localZ = 0;
    double globalZ = kUnset;
    std::optional<uint32_t> mask;
    FrameId frame;
    glm::dvec2 anchor{kUnset, kUnset};
    glm::dvec2 size{kUnset, kUnset};
    BlendMode blend = BlendMode::Normal;
    Tilt tilt;
};

// Only values that differ are written and flagged, so a missing flag cannot hide behind another.
inline void write(NodeStore& nodes, NodeId node, const Properties& p) {
    const Slot slot = node.slot();
    NodeBlock& b = nodes.block(slot);
    const auto put = [&]<class T>(T& column, T value, DirtyFlags flag) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): NaN must equal NaN here.
        if (std::memcmp(&column, &value, sizeof(T)) == 0) return;
        column = value;
        nodes.markDirty(slot, flag);
    };
    put(b.position[slot], p.position, dirty::kPosition);
    put(b.pose[slot].rotation, p.rotation, dirty::kTurn);
    put(b.scale[slot], p.scale, dirty::kBasis);
    put(b.skew[slot], p.skew, dirty::kBasis);
    put(b.pose[slot].opacity, p.opacity, dirty::kColor);
    put(b.tint[slot], p.tint, dirty::kColor);
    put(b.visible[slot], static_cast<uint8_t>(p.visible), dirty::kStructure);
    put(b.z[slot].local, p.localZ, dirty::kOrder);
    put(b.z[slot].global, p.globalZ, dirty::kStructure);
    put(b.hasMask[slot], static_cast<uint8_t>(p.mask.has_value()), dirty::kStructure);
    if (p.mask) put(b.mask[slot], *p.mask, dirty::kStructure);
    put(b.frame[slot], p.frame, dirty::kContent);
    put(b.anchor[slot], p.anchor, dirty::kContent);
    put(b.size[slot], p.size, dirty::kContent);
    put(b.blend[slot], p.blend, dirty::kStructure);

    const Depth depth = b.depthOf(slot);
    const Tilt before{depth.z, depth.rotationX, depth.rotationY};
    if (before == p.tilt) return;
    nodes.editDepth(slot) = {p.tilt.z, p.tilt.rotationX, p.tilt.rotationY};
    nodes.markDirty(slot, dirty::kPosition);
}

}  // namespace quadrille::test
