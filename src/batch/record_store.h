// Which records and data each node has in one renderer's tables, and which of them are out of date.
// A block of nodes gets a range of records as a whole, so a crowd is written in one sweep.
#pragma once

#include <memory>

#include "forward/record_tables.h"
#include "scene/stores.h"

namespace quadrille {

// The parts of a record.
namespace stale {
inline constexpr uint8_t kOrigin = 1;
inline constexpr uint8_t kAxes = 2;
inline constexpr uint8_t kColor = 4;
inline constexpr uint8_t kValues = 8;
inline constexpr uint8_t kScale = 16;  // for Reductions
inline constexpr uint8_t kPlacement = kOrigin | kAxes;
inline constexpr uint8_t kAll = kPlacement | kColor | kValues | kScale;
}  // namespace stale

// A base for what one renderer keeps for one node, such as GL buffers.
struct NodeState {
    virtual ~NodeState() = default;
    const void* type = nullptr;
};

// It is all freed once the node has left the renderer's layers.
struct Holdings {
    Lease data;                  // see data_writer.h
    uint32_t restlessUntil = 0;  // the frame up to which that stays put if it is rewritten
    Lease lift;                  // see tilt_table.h
    uint32_t liftStamp = 0;
    std::unique_ptr<NodeState> state;
};

// What goes with one NodeBlock.
struct RecordBlock {
    uint32_t recordOf(Slot slot) const { return records.first() + slot % kBlockSize; }
    void releaseData(Slot slot) const {
        if (holdings) (*holdings)[slot].data.reset();
    }

    Lease records;
    std::unique_ptr<Column<Holdings>> holdings;
    uint32_t departures = 0;  // of its NodeBlock, at the last sweep
    bool hasStale = false;
    Column<uint8_t> stale{};
};

class RecordStore {
public:
    RecordStore(gfx::Device& device, const NodeStore& nodes) : tables(device), nodes_(nodes) {}

    // Made on first use. It never moves.
    RecordBlock& blockOf(Slot slot) {
        const uint32_t index = slot >> kBlockShift;
        return index < blocks_.size() && blocks_[index] ? *blocks_[index] : addBlock(slot);
    }
    uint32_t recordOf(Slot slot) { return blockOf(slot).recordOf(slot); }
    // The same for many nodes that have been given a look, each joined with `flags`.
    void writeRecordsOf(std::span<const Slot> slots, uint32_t flags, uint32_t* out) const {
        const uint32_t* offsets = offsets_.data();
        for (const Slot slot : slots) *out++ = (slot + offsets[slot >> kBlockShift]) | flags;
    }
    // For a node's crowd of quads. Returns the first record.
    uint32_t leaseRecords(Slot owner, Lease& lease, uint32_t count);
    Slot ownerOf(uint32_t record) const;

    Holdings& holdingsOf(Slot slot);
    // Made on first use.
    template <class State, class... Arguments>
    State& stateOf(Slot slot, Arguments&... arguments) {
        // A node of another kind may have had the slot since the last frame.
        static const char kType = 0;
        std::unique_ptr<NodeState>& state = holdingsOf(slot).state;
        if (!state || state->type != &kType) {
            state = std::make_unique<State>(arguments...);
            state->type = &kType;
        }
        return static_cast<State&>(*state);
    }
    uint32_t frame() const { return frame_; }
    // Starts a frame, and frees the holdings of the nodes for which `isDrawn(slot)` is no longer
    // true.
    template <class IsDrawn>
    void sweep(IsDrawn isDrawn) {
        ++frame_;
        for (Slot base = 0; const auto& block : blocks_) {
            const uint32_t departures = nodes_.block(base).departures;
            if (block && block->holdings &&
                std::exchange(block->departures, departures) != departures) {
                for (Slot slot = base; slot < base + kBlockSize; ++slot) {
                    if (!isDrawn(slot)) (*block->holdings)[slot] = {};
                }
            }
            base += kBlockSize;
        }
    }

    // For nodes [first, end) of one block.
    void markStale(Slot first, Slot end, uint8_t parts) {
        RecordBlock& block = blockOf(first);
        for (uint8_t& flags : std::span(&block.stale[first], end - first)) flags |= parts;
        block.hasStale = hasStale_ = true;
    }
    // Once the branches have been placed.
    void writeStale();

    // Makes room for an effect with so many floats of attributes.
    void needValues(uint32_t count);
    // Gives records [first, first + count) one node's attributes.
    void spreadValues(Slot slot, uint32_t first, uint32_t count);

    RecordTables tables;
    bool roundsPixels = false;  // as in Batching

private:
    // Of one granule of records.
    struct Owner {
        Slot first;
        bool isOneNode;
    };

    RecordBlock& addBlock(Slot slot);
    uint32_t lease(Lease& lease, uint32_t count, Owner owner);
    void measureScales(Slot first, Slot end, uint32_t record);
    void writeRun(Slot first, Slot end, uint32_t record, uint8_t parts);
    template <class Fill>
    void writeValues(uint32_t first, uint32_t count, Fill fill);

    const NodeStore& nodes_;
    std::vector<std::unique_ptr<RecordBlock>> blocks_;
    std::vector<uint32_t> offsets_;  // by block, from a slot to its record
    std::vector<Owner> owners_;
    uint32_t frame_ = 0;
    bool hasStale_ = false;
};

}  // namespace quadrille
