// A base for a kind whose nodes each draw the quads of a `Source`, which is a QuadSource.
#pragma once

#include "assembler/update_step.h"

namespace quadrille {

template <class Source>
class SourceAssembler : public AssemblerOf<std::shared_ptr<Source>> {
public:
    using Data = std::shared_ptr<Source>;
    using AssemblerOf<Data>::AssemblerOf;

    static Source& of(const NodeStore& nodes, Slot slot) { return *nodes.data<Data>(slot); }

    // Makes a new node one of this kind.
    Source& make(NodeStore& nodes, NodeId node, const Data& source) {
        nodes.setKind(node, *this);
        nodes.edit<Data>(node.slot()) = source;
        this->setMoving(nodes, node.slot(), true);
        return *source;
    }

    void advance(const AdvanceStep& step) override {
        this->forEachMoving([&](Slot slot, const Data& source) {
            if (!step.owns(slot)) return;
            const uint32_t events = source->advance({step.stores.nodes, step.stores.frames, slot},
                                                    step.secondsFor(slot));
            if (events != 0) step.events.push_back({slot, events});
        });
    }

    QuadSource* sourceAt(uint32_t data) override { return this->dataAt(data).get(); }

    Box bounds(const Stores& stores, Slot slot) const override {
        return of(stores.nodes, slot).bounds({stores.nodes, stores.frames, slot});
    }
};

}  // namespace quadrille
