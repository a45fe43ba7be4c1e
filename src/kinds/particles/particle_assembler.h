// Particle systems. Each particle shows the node's frame.
#pragma once

#include "assembler/source_assembler.h"
#include "kinds/particles/particle_system.h"

namespace quadrille {

class ParticleAssembler final : public SourceAssembler<ParticleSystem> {
public:
    void start(NodeStore& nodes, Slot slot) override {
        ensureData(nodes, slot);
        // So its edges are those of a particle of size 1.
        nodes.block(slot).anchor[slot] = {0.5, 0.5};
        nodes.block(slot).size[slot] = {1, 1};
    }

    void updateRenderData(NodeRun run, UpdateStep& step) override {
        NodeBlock& b = run.block;
        for (Slot slot = run.first; slot < run.end; ++slot) {
            const SpriteFrame* frame = step.findFrame(b, slot);
            if (frame) {
                step.drawQuad(b, slot, *frame, Geometry::Source);
            } else {
                step.draw(b, slot, Geometry::None);
            }
        }
    }
};

}  // namespace quadrille
