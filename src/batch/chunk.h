// A stretch of a layer's draw order: its commands, and what they have been packed into. An edit
// rebuilds only the chunks that it touches.
#pragma once

#include "batch/entry_finder.h"
#include "batch/interest.h"
#include "batch/material_meetings.h"
#include "batch/mesh_buffer.h"
#include "queue/command_list.h"

namespace quadrille {

// Neighbours in a chunk that can share a draw, or one command that has a model of its own.
struct Segment : EntrySpan {
    enum class Type : uint8_t {
        Entries,
        ViewFill,
        OwnFormat,
        Command,  // it has no entries
    };

    Type type = Type::Entries;
    const RenderCommand* command = nullptr;  // its first
    Slot subject = kNoSlot;                  // its first node
    DrawState state;
    BranchId container = kNoBranch;  // as in Clipping
    double outerZ = 0;               // in a batch, the global z of its slice
    InputAssembler input;            // for a format of the user's
    EntryFinder finder;
};

// What a frame must know of some commands before it packs them.
struct Contents {
    std::vector<BranchId> batches;
    std::vector<Slot> targets;
    std::vector<ShownNode> sources;
    bool prepares = false;  // whether any kind or source does
    bool mayErase = false;  // whether anything could make an opaque target translucent

    void clear() {
        batches.clear();
        targets.clear();
        sources.clear();
        prepares = mayErase = false;
    }
};

struct Chunk {
    struct KindNodes {
        Assembler* kind;
        std::vector<ShownNode> nodes;
        Interest interest;
    };

    explicit Chunk(ChunkId given) : id(given) {}

    const ChunkId id;
    CommandList list;

    // From surveying.
    bool isSurveyed = false;
    Contents contents;
    std::vector<KindNodes> prepared;
    bool hasGroups = false;
    bool hasAdditive = false;
    bool preparesAgain = false;

    // From packing.
    Lease entries;
    RecyclePool<Segment> segments;
    RecyclePool<std::unique_ptr<MeshBuffer>> buffers;
    std::vector<Slot> tilts;  // that its records name
    MaterialMeetings meetings;
};

}  // namespace quadrille
