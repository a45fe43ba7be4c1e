// A base for a kind whose nodes each draw the quads of a `Source`, which is a QuadSource.
#pragma once

#include "assembler/update_step.h"

namespace quadrille {

template <class Source>
class SourceAssembler : public AssemblerOf<Source*> {
public:
    // Makes a new node one of this kind.
    Source& make(NodeStore& nodes, NodeId node, std::shared_ptr<Source> source) {
        const Slot slot = node.slot();
        nodes.editRenderData(slot).quads = source;
        nodes.setKind(node, *this);
        nodes.edit<Source*>(slot) = source.get();
        this->setMoving(nodes, slot, true);
        return *source;
    }

    void advance(const AdvanceStep& step) override {
        this->forEachMoving([&](Slot slot, Source* source) {
            if (!step.renderer.owns(slot)) return;
            const uint32_t events =
                source->advance({step.stores.nodes, step.stores.frames, slot}, step.seconds);
            if (events != 0) step.events.push_back({slot, events});
        });
    }

    Box bounds(const Stores& stores, Slot slot) const override {
        return stores.nodes.data<Source*>(slot)->bounds({stores.nodes, stores.frames, slot});
    }
};

}  // namespace quadrille
