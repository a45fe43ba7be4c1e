// The kind that a node has until it is given another: a sprite, or with no frame, a plain group.
#pragma once

#include "kinds/sprite/animation.h"
#include "kinds/sprite/sprite_modes.h"

namespace quadrille {

// Most sprites have neither, and so have no data at all.
struct SpriteExtras {
    Animation animation;
    std::shared_ptr<SpriteMode> mode;
};

class SpriteAssembler final : public AssemblerOf<SpriteExtras> {
public:
    Animation& animation(NodeStore& nodes, Slot slot);
    // With null, the sprite is a simple one again.
    void setMode(NodeStore& nodes, Slot slot, std::shared_ptr<SpriteMode> mode);
    static SpriteMode* modeOf(const NodeStore& nodes, Slot slot);

    void start(NodeStore&, Slot) override {}
    void advance(const AdvanceStep& step) override;
    void updateRenderData(NodeRun run, UpdateStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    std::optional<ImageTexel> texelAt(const Stores& stores, Slot slot,
                                      glm::dvec2 point) const override;

private:
    void drawInMode(NodeBlock& b, Slot slot, const SpriteFrame& frame, SpriteMode& mode,
                    UpdateStep& step);

    // For a frame that was packed as a polygon, whose rectangle would show its neighbours.
    MeshMode polygon_;
    VertexData vertices_;
};

}  // namespace quadrille
