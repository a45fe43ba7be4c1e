// Bars, which grow as time passes. This folder holds a whole kind of node, laid out as it would be
// in the project; docs/architecture.md walks through it.
#pragma once

#include "assembler/update_step.h"

namespace quadrille {

struct Bar {
    static constexpr double kHeight = 4;

    double length = 0;
    double growth = 0;  // in a second
};

class BarAssembler final : public AssemblerOf<Bar> {
public:
    void start(NodeStore& nodes, Slot slot) override {
        ensureData(nodes, slot);
        setMoving(nodes, slot, true);
    }

    void advance(const AdvanceStep& step) override {
        forEachMoving([&](Slot slot, Bar& bar) {
            if (bar.growth == 0 || !step.owns(slot)) return;
            bar.length += bar.growth * step.secondsFor(slot);
            step.stores.nodes.markDirty(slot, dirty::kContent);
        });
    }

    void updateRenderData(NodeRun run, UpdateStep& step) override {
        for (Slot slot = run.first; slot < run.end; ++slot) {
            const SpriteFrame* frame = step.findFrame(run.block, slot);
            if (!frame) {
                step.draw(run.block, slot, Geometry::None);
                continue;
            }
            step.drawWindow(run.block, slot, *frame, {bounds(step.stores, slot), {{0, 0}, {1, 1}}});
        }
    }

    Box bounds(const Stores& stores, Slot slot) const override {
        return {{0, 0}, {stores.nodes.data<Bar>(slot).length, Bar::kHeight}};
    }
};

}  // namespace quadrille
