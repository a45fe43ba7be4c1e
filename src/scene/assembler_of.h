// A base for a kind that keeps a `Data` for each of its nodes. NodeStore::data<Data> finds it.
#pragma once

#include "core/slot_pool.h"
#include "scene/assembler.h"
#include "scene/node_store.h"

namespace quadrille {

template <class Data>
class AssemblerOf : public Assembler {
public:
    using Assembler::Assembler;

    void start(NodeStore& nodes, Slot slot) override { ensureData(nodes, slot); }

    void release(uint32_t data) override {
        moving_.remove(entries_[{data}].listing);
        entries_.remove({data});
    }

    // The reference lasts until another node of the kind gets its data.
    Data& dataAt(uint32_t data) { return entries_[{data}].data; }

protected:
    Data& ensureData(NodeStore& nodes, Slot slot) {
        uint32_t& data = nodes.block(slot).kindData[slot];
        if (data == 0) data = entries_.add({}).bits;
        return dataAt(data);
    }

    // The nodes that have work to do on every frame are listed, so that the rest cost nothing.
    void setMoving(NodeStore& nodes, Slot slot, bool isMoving) {
        const uint32_t data = nodes.block(slot).kindData[slot];
        Handle<Listing>& listing = entries_[{data}].listing;
        if (!isMoving) {
            moving_.remove(std::exchange(listing, {}));
        } else if (!listing) {
            listing = moving_.add({slot, data});
        }
    }

    // Calls visit(slot, data).
    template <class Visit>
    void forEachMoving(Visit visit) {
        moving_.forEach([&](const Listing& each) { visit(each.slot, dataAt(each.data)); });
    }

private:
    struct Listing {
        Slot slot;
        uint32_t data;
    };
    struct Entry {
        Data data;
        Handle<Listing> listing;
    };

    SlotPool<Entry> entries_;
    SlotPool<Listing> moving_;
};

}  // namespace quadrille
