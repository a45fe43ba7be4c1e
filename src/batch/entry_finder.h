// Finds which of a span's entries may hold a point, from the last drawn to the first. It scans
// them, and makes an index only once scans of an unchanged span have cost about as much as that
// does.
//
// The index has a set of entries for each of 64 columns and 64 rows, which repeat across the plane.
// Unlike a tree it keeps draw order, and neither a vast quad nor a distant one spoils it.
#pragma once

#include "batch/record_store.h"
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
    static constexpr uint32_t kNone = UINT32_MAX;

    // The last entry in [first, end) whose box meets the area, or kNone. Only a point uses the
    // index.
    uint32_t findLast(const SpanEntries& entries, const Box& area, uint32_t first, uint32_t end);

private:
    static constexpr uint32_t kBands = 64;

    void index(const SpanEntries& entries);
    int32_t bandOf(float coordinate) const;
    uint64_t* setOf(uint32_t axis, int32_t band) {
        return &sets_[size_t{words_} * (axis * kBands + static_cast<uint32_t>(band) % kBands)];
    }

    uint32_t revision_ = 0;
    uint32_t scanned_ = 0;
    uint32_t words_ = 0;  // in a set; zero while there is no index
    float bandsToUnit_ = 1;
    std::vector<uint64_t> sets_;
};

}  // namespace quadrille
