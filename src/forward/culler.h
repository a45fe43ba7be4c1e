// Finds which of a model's entries reach into an area. It scans their records span by span, and
// keeps each answer for as long as it holds. A tree or a grid would answer sooner, but would have
// to be kept up to date and its finds sorted back into draw order.
#pragma once

#include "forward/model.h"

namespace quadrille {

// Ranges [first, end) of a list of them, which hold `count` entries.
struct EntryRanges {
    uint32_t first = 0;
    uint32_t end = 0;
    uint32_t count = 0;
    uint32_t quads = 0;
};

class Culler {
public:
    enum class Effort : uint8_t {
        None,      // keeps everything
        Spans,     // drops the spans that are wholly outside, and thins large ones that stay still
        Retained,  // drops each entry that is well outside, so that a pan can use the answer again
        Exact,     // drops each entry that is outside
    };

    explicit Culler(RecordTables& tables) : tables_(tables) {}

    void beginFrame();

    // Areas and bounds are in the space of the model's scene.
    const Box& boundsOf(const Model& model);
    // Appends to `out`, in draw order.
    EntryRanges cull(const Model& model, const Box& area, Effort effort,
                     std::vector<EntryRange>& out);

private:
    // The selections of all of a still model's spans, joined, so that a pan looks at none of them.
    struct Joined {
        const RenderScene* scene = nullptr;
        uint32_t firstSpan = 0;
        uint32_t endSpan = 0;
        Selection selection;
    };

    EntryRanges cullSpans(const model::Entries& entries, const Box& area, Effort effort,
                          std::vector<EntryRange>& out);
    const Box& boundsOf(EntrySpan& span);
    bool reaches(EntrySpan& span, const Box& area);
    bool isWorthThinning(EntrySpan& span, const Box& loose);
    Selection& nextSelection(EntrySpan& span) const;
    void gather(EntrySpan& span, Selection& selection);

    RecordTables& tables_;
    uint32_t frame_ = 0;
    std::vector<uint32_t> scratch_;
    Box heldArea_;                // within which the last answer of cullSpans holds
    std::vector<Joined> joined_;  // in the order in which views ask
    uint32_t joinedUsed_ = 0;
};

}  // namespace quadrille
