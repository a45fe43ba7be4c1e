// Turns one chunk's commands into entries, and cuts those into segments. It writes no record.
#pragma once

#include "batch/chunk.h"
#include "batch/clip_table.h"
#include "batch/tilt_table.h"

namespace quadrille {

// What a layer's packing may do, given how the layer is seen.
struct PackingRules {
    bool isBatch = false;
    bool clipsInShader = true;
    bool addsWithoutBreak = false;  // see entry::kAdds
};

class ChunkPacker {
public:
    ChunkPacker(gfx::Device& device, const Stores& stores, RecordStore& records,
                const ClipTable& clips, TiltTable& tilts)
        : device_(device),
          stores_(stores),
          nodes_(stores.nodes),
          records_(records),
          clips_(clips),
          tilts_(tilts) {}

    void pack(Chunk& chunk, PackingRules rules);

private:
    void begin(const RenderCommand& command, Slot first);
    bool canClipInShader(const RenderCommand& command, Slot first) const;
    void setBlend(BlendMode blend);
    Segment& open(Segment::Type type, Slot subject);
    Segment& continueWith(gfx::ImageId image, Slot subject);
    Segment& continueWith(Slot subject);
    void addQuads(std::span<const Slot> slots);
    void addCells(Slot slot);
    void addTriangles(Slot slot);
    void addMarks(Slot slot, const RenderData& data);
    void addPatchwork(Slot slot);
    void addOwnFormat(Slot slot, const RenderData& data);
    void addSource(Slot slot);
    uint32_t* addEntries(uint32_t count);
    void setScopes(uint32_t firstRecord, uint32_t count);
    void finish();

    gfx::Device& device_;
    const Stores stores_;
    const NodeStore& nodes_;
    RecordStore& records_;
    const ClipTable& clips_;
    TiltTable& tilts_;

    Chunk* chunk_ = nullptr;
    PackingRules rules_;
    std::vector<uint32_t> entries_;
    uint32_t entryCount_ = 0;

    // For the command that is being packed.
    const RenderCommand* command_ = nullptr;
    DrawState state_;
    BranchId container_ = kNoBranch;
    double outerZ_ = 0;
    uint32_t scope_ = 0;
    uint32_t flags_ = 0;  // of its entries
};

}  // namespace quadrille
