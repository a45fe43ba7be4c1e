// The edits that one layer has had since its draw order was last brought up to date. The renderer
// that draws the layer owns it. Only addEdit allocates, so removing a node cannot fail.
#pragma once

#include <vector>

#include "core/flag_scan.h"
#include "scene/node_block.h"

namespace quadrille {

// What has happened to a chunk of the draw order.
namespace chunk_change {
inline constexpr uint8_t kMoved = 1;    // a node in it covers another area
inline constexpr uint8_t kRepack = 2;   // its entries or its draw states are out of date
inline constexpr uint8_t kThinned = 4;  // a node may have left it
inline constexpr uint8_t kRecolored = 8;
inline constexpr uint8_t kReshaped = 16;  // with kMoved, if it did more than change its position
}  // namespace chunk_change

struct Journal {
    // The node and its descendants may have another place in the order, or none.
    void addEdit(Slot root) {
        hasChanged = true;
        isOverfull |= edits.size() >= editLimit;
        if (!isOverfull) edits.push_back(root);
    }

    // It ignores kNoChunk and kManyChunks.
    void mark(ChunkId chunk, uint8_t change) {
        if (chunk < chunks.size()) chunks[chunk] |= change;
        chunkChanges |= change;
        hasChanged = true;
    }
    // For the chunks of nodes [first, end), which in a crowd are mostly the same.
    void markRun(const NodeBlock& b, Slot first, Slot end, uint8_t change) {
        const ChunkId* ids = &b.chunk[first];
        for (uint32_t at = 0; at < end - first; at = skipEqual(ids, at + 1, end - first, ids[at]))
            mark(ids[at], change);
    }
    void markAll(uint8_t change) {
        for (uint8_t& flags : chunks) flags |= change;
        mark(kNoChunk, change);
    }

    // Takes one node out of the order.
    void remove(NodeBlock& b, Slot slot) {
        const ChunkId chunk = std::exchange(b.chunk[slot], kNoChunk);
        if (chunk == kManyChunks) markAll(chunk_change::kThinned);
        mark(chunk, chunk_change::kThinned);
    }

    // The roots of the edited subtrees. Some may have left the layer since.
    std::vector<Slot> edits;
    uint32_t editLimit = 0;
    bool isOverfull = true;  // so much has changed that the whole order is to be made again
    // A branch is in the order while its `shownAt` equals this. No two orders ever share one.
    uint32_t stamp = UINT32_MAX;

    std::vector<uint8_t> chunks;           // bits from chunk_change, by ChunkId
    uint8_t chunkChanges = 0;              // all of those bits together
    bool hasChanged = true;                // in any way that could show
    DirtyFlags nodeChanges = dirty::kAll;  // all of its nodes' flags together
};

}  // namespace quadrille
