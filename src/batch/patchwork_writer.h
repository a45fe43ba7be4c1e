// Keeps one node's share of a patchwork in a renderer's tables. The node's look has the address of
// the patchwork's head:
//
//   0      the corner of its box, and one over the box's size
//   1...   for each run: the address of its patches, how many it has, and the addresses of the
//          points and of the texels
//
// The node's entries name stubs, which last through any change of patchwork that leaves each run
// within its room. A stub is a run, a place in that, zero, and the node's record.
#pragma once

#include "batch/record_store.h"
#include "scene/patchwork.h"

namespace quadrille {

// The copies of some patchworks, one for each renderer. A copy lasts while a node shows it.
class PatchworkCopies {
public:
    struct Copy {
        const RecordTables* tables;
        uint64_t owner;
        uint64_t revision = 0;
        uint64_t layout = 0;
        Lease data;
        // For a head and points that have changed since. These leases are taken later than the
        // rest, so they lie together, and an upload has no layouts between them.
        Lease moving;
        uint32_t patches = 0;  // the addresses of the last layout
        uint32_t texels = 0;
        std::vector<uint32_t> heads;
    };

    std::shared_ptr<Copy> in(const RecordTables& tables);
    // No two on a page share one.
    uint64_t id() const { return id_; }

private:
    static inline uint64_t lastId_ = 0;

    uint64_t id_ = ++lastId_;
    std::vector<std::weak_ptr<Copy>> copies_;
};

struct PatchworkChoice {
    PatchworkCopies& copies;
    std::span<const Patchwork> all;  // they are uploaded together
    uint64_t revision;               // of those, from 1 on
    uint32_t index = 0;
    uint32_t section = 0;

    const Patchwork& chosen() const { return all[index]; }
};

class PatchworkRecords final : public NodeState {
public:
    struct Room {
        uint32_t run;  // its place in the head
        PatchRun held;
    };

    // That of the copy that it has of these, if it has one.
    uint64_t layoutOf(const PatchworkCopies& copies) const {
        return copy_ && copy_->owner == copies.id() ? copy_->layout : 0;
    }
    // Returns the address of the head, or zero if the GPU has no room.
    uint32_t upload(RecordTables& tables, const PatchworkChoice& choice);
    // Returns whether the node needs other entries.
    bool fitRooms(const PatchworkChoice& choice, const gfx::ImageStore& images);
    // Of all the rooms together.
    uint32_t entryCount() const;
    // Returns the address of the first.
    uint32_t writeStubs(RecordTables& tables, uint32_t record);

    std::span<const Room> rooms() const { return rooms_; }

    bool isShown = false;

private:
    bool roomsHold(const PatchworkChoice& choice) const;

    std::shared_ptr<PatchworkCopies::Copy> copy_;
    std::vector<Room> rooms_;
    Lease stubs_;
    bool hasStubs_ = false;
};

}  // namespace quadrille
