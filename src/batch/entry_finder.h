// Finds which of a span's entries may hold a point, from the last drawn to the first. It scans
// them, and makes an index only once scans of an unchanged span have cost about as much as that
// does, or when it is asked to.
#pragma once

#include "batch/record_store.h"
#include "core/band_index.h"
#include "forward/entry_span.h"

namespace quadrille {

// Entries are counted from the span's first.
struct SpanEntries {
    const NodeStore& nodes;
    const RecordStore& records;
    const EntrySpan& span;

    uint32_t operator[](uint32_t index) const {
        return records.tables.entries[span.range.first + index];
    }
    Slot ownerOf(uint32_t index) const {
        return records.ownerOf(records.tables.recordOf((*this)[index]));
    }
    // Whether all of its record's unit square counts.
    bool isRectangle(uint32_t index) const {
        return ((*this)[index] & entry::kType) < entry::kOwnFormat;
    }
    // From that square to the records' space.
    Affine placementOf(uint32_t index) const;
};

class EntryFinder {
public:
    static constexpr uint32_t kNone = BandIndex::kNone;

    // The last entry in [first, end) whose box meets the area, or kNone. Only a point uses the
    // index.
    uint32_t findLast(const SpanEntries& entries, const Box& area, uint32_t first, uint32_t end);

    // Makes the index now, unless the span is one that never stays still.
    void prepare(const SpanEntries& entries);
    // Whether the span lacks an index, and is as it was at the last call or pick.
    bool hasRested(const EntrySpan& span) { return catchUp(span) && !index_.isMade(); }

private:
    // Forgets what it knew if the span has changed, and returns true if it has not.
    bool catchUp(const EntrySpan& span);
    void count(const SpanEntries& entries, uint32_t scanned);

    uint32_t revision_ = 0;
    uint32_t scanned_ = 0;
    BandIndex index_;
};

}  // namespace quadrille
