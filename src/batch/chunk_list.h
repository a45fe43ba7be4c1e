// One layer's draw order, cut into chunks of bounded weight. A node weighs as many entries as it
// has, and at least four; one that is heavier than a chunk may be has a chunk to itself. Chunks are
// cut with room to spare, and are neither empty nor, where that can be helped, tiny.
#pragma once

#include "batch/chunk.h"
#include "scene/draw_order.h"

namespace quadrille {

class ChunkList {
public:
    // A chunk holds up to `mostSprites` plain sprites.
    ChunkList(NodeStore& nodes, BranchId layer, Journal& journal, uint32_t mostSprites);

    std::span<Chunk* const> chunks() const { return chunks_; }
    uint32_t nodeCount() const { return nodeCount_; }
    // Goes up whenever a chunk's commands change.
    uint32_t revision() const { return revision_; }

    // The edits use `scratch`, and tell the journal which chunks to pack again.
    void assign(const CommandList& all);
    // Takes out the nodes that the journal has removed.
    void dropRemoved(CommandList& scratch);
    // For commands that all draw at one place, where nothing else does.
    void insert(const Place& place, const CommandList& added, CommandList& scratch);
    // Cuts or joins the changed chunks that have become too heavy or too light.
    void balance(CommandList& scratch);

private:
    uint32_t weightOfEach(const CommandList& list, const RenderCommand& command) const;
    uint32_t weightOf(const CommandList& list) const;
    bool isOneHeavyNode(size_t index) const;
    // Puts `list` in place of chunks [first, end), and returns the end of those that it becomes.
    size_t replace(size_t first, size_t end, const CommandList& list);
    void cut(const CommandList& list);
    void addChunk(const CommandList& list, uint32_t first, uint32_t end);
    void markRewritten(Chunk& chunk);

    NodeStore& nodes_;
    const BranchId layer_;
    Journal& journal_;
    const uint32_t mostWeight_;
    std::vector<std::unique_ptr<Chunk>> pool_;  // by id
    std::vector<Chunk*> chunks_;
    std::vector<Chunk*> spare_;
    std::vector<Chunk*> cut_;
    uint32_t nodeCount_ = 0;
    uint32_t revision_ = 0;
};

}  // namespace quadrille
