// Writes what nodes show into the table of data. A record's look has the address of a picture:
//
//   0      QuadPicture::corners
//   1      the image's slot; then, for effects, the frame's size in the world and the padding
//   2      SpriteFrame::untrimmed
//   3      for effects, the node's edges
//   4...   a grid's three columns and three rows; a window's UVs, and its Outside; or each list's
//          patches and glyphs, and then all of their vertices
//
// Plain sprites share the picture of their frame, which ends at 2, and a tile's ends at 1. Any
// other node has one of its own. A patch is four 16-bit indices, the address of their list's
// vertices, and its node's record. Vertices start with a texel of their list's frame, its image's
// slot and Outside, and the address of its colours or zero. Then each has a texel of its place in
// the unit square and its uv, and then any colours follow, four to a texel. A glyph is four: its
// field, its image's slot, its edge and its record; its place in the unit square; its texels; and
// its corners' colours.
//
// A node with marks or glyphs has no frame. Its 1 has the size of their box, its 2 takes that box
// to an effect's uv, and their heads and the rest follow.
#pragma once

#include "batch/record_store.h"
#include "scene/grid.h"

namespace quadrille {

class DataWriter {
public:
    static constexpr uint32_t kTileTexels = 2;
    static constexpr uint32_t kHeadTexels = 4;
    static constexpr uint32_t kGlyphTexels = 4;

    DataWriter(const Stores& stores, RecordStore& records)
        : stores_(stores), records_(records), tables_(records.tables) {}

    // Before any of the rest, for nodes of that slot's block.
    void enterBlock(Slot slot) { block_ = &records_.blockOf(slot); }
    void release(Slot slot) const { block_->releaseData(slot); }

    // Of the node's own data, or zero.
    uint32_t addressOf(Slot slot);

    // Each points the node's record at what it writes. The node's edges must be up to date.
    [[gnu::always_inline]] void writeFrame(const NodeBlock& b, Slot slot,
                                           const SpriteFrame& frame) {
        if (b.material(slot)) {
            writeHead(slot, 0);
            return;
        }
        release(slot);
        const FrameId id = b.frame[slot];
        if (!isShared(id)) share(id, frame);
        setPicture(slot, shared_[id.slot()].data.first());
    }
    // The same for one node after another, while its frame has been written before and
    // `accepts(slot, frame)`. Returns the first that it has not done. None may have a material.
    template <class Accepts>
    Slot writeKnownFrames(NodeRun run, Accepts accepts) {
        Slot slot = run.first;
        tables_.looks.editWhile(block_->recordOf(slot), run.end - slot, [&](RecordLook& look) {
            const FrameId id = run.block.frame[slot];
            if (!isShared(id) || !accepts(slot, stores_.frames[id])) return false;
            look.picture = shared_[id.slot()].data.first();
            ++slot;
            return true;
        });
        return slot;
    }
    void writeGrid(Slot slot, const Grid& grid, const Box& edges);
    void writeWindow(Slot slot, const Box& uvs, Outside outside);
    // Sets `isTooLarge`.
    void writeTriangles(Slot slot, RenderData& data);

    // For data that the node does not own.
    void setPicture(Slot slot, uint32_t address) {
        const uint32_t record = block_->recordOf(slot);
        if (tables_.looks[record].picture != address) tables_.looks.edit(record)->picture = address;
    }

    // False if the GPU has no room.
    bool writeMarks(Slot slot, const Marks& marks);

    static void putPicture(RecordTables::Texel* to, const QuadPicture& picture) {
        to[0] = texelOf(picture.corners);
        to[1] = {picture.image.slot(), 0, 0, 0};
    }

private:
    struct Shared {
        FrameId frame;
        uint32_t revision = UINT32_MAX;  // of the FrameStore
        Lease data;
    };

    bool isShared(FrameId id) const {
        return id.slot() < shared_.size() && shared_[id.slot()].frame == id &&
               shared_[id.slot()].revision == stores_.frames.revision();
    }
    void share(FrameId id, const SpriteFrame& frame);
    // Whether the GPU can hold so many texels for the node, in place of those that it has.
    bool makeRoom(Slot slot, size_t texels);
    // Returns the address of the `more` texels that follow.
    uint32_t writeHead(Slot slot, uint32_t more);

    const Stores stores_;
    RecordStore& records_;
    RecordTables& tables_;
    const RecordBlock* block_ = nullptr;
    uint32_t countedFrame_ = 0;
    uint32_t scatteredCount_ = 0;  // of the rewrites in that frame that could move
    std::vector<Shared> shared_;   // by the frame's slot
};

}  // namespace quadrille
