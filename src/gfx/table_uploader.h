// Uploads the edits of a frame's tables in a bounded number of calls. Edits that lie close together
// travel as one, with what is between them, and the more there are, the further that reaches.
#pragma once

#include "gfx/table.h"

namespace quadrille::gfx {

class TableUploader {
public:
    // Unless over eight tables have been edited.
    static constexpr uint32_t kMostCalls = 24;

    void add(Table& table, uint32_t unit) { table.takeEdits(edits_, unit); }

    void upload() {
        uint32_t gap = Table::kBytesToACall;
        while (joinWithin(gap) > kMostCalls && gap < UINT32_MAX / 2) gap *= 2;
        for (const TableEdit& edit : edits_) edit.table->upload(edit);
        edits_.clear();
    }

private:
    // Returns how many calls the edits then need.
    uint32_t joinWithin(uint32_t gapBytes) {
        size_t kept = 0;
        for (const TableEdit& edit : edits_) {
            TableEdit* last = kept > 0 ? &edits_[kept - 1] : nullptr;
            if (last && last->table == edit.table &&
                (edit.first - last->end) * edit.table->texelBytes() <= gapBytes) {
                last->end = edit.end;
            } else {
                edits_[kept++] = edit;
            }
        }
        edits_.resize(kept);
        uint32_t calls = 0;
        for (const TableEdit& edit : edits_) calls += edit.table->callsFor(edit);
        return calls;
    }

    std::vector<TableEdit> edits_;
};

}  // namespace quadrille::gfx
