// The kind that a node has until it is given another: a sprite, or with no frame, a plain group.
#pragma once

#include "kinds/sprite/animation.h"
#include "kinds/sprite/sprite_modes.h"

namespace quadrille {

// Most sprites have none of these, and so have no data at all.
struct SpriteExtras {
    Animation animation;
    std::shared_ptr<SpriteMode> mode;
    // For the mesh mode. Its positions are in the frame's units, and stretch with the sprite.
    std::unique_ptr<VertexData> geometry;
};

class SpriteAssembler final : public AssemblerOf<SpriteExtras> {
public:
    Animation& animation(NodeStore& nodes, Slot slot);
    // With null, the sprite is a simple one again.
    void setMode(NodeStore& nodes, Slot slot, std::shared_ptr<SpriteMode> mode);
    VertexData& editGeometry(NodeStore& nodes, Slot slot);
    static SpriteMode* modeOf(const NodeStore& nodes, Slot slot);

    void start(NodeStore&, Slot) override {}
    void advance(const AdvanceStep& step) override;
    void updateRenderData(NodeRun run, UpdateStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    std::optional<ImageTexel> texelAt(const Stores& stores, Slot slot,
                                      glm::dvec2 point) const override;

private:
    // For a frame that was packed as a polygon, whose rectangle would show its neighbours.
    MeshMode polygon_;
    VertexData vertices_;
};

}  // namespace quadrille
