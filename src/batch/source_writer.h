// Keeps the records of a QuadSource's quads up to date.
#pragma once

#include "batch/record_store.h"

namespace quadrille {

class SourceRecords final : public NodeState {
public:
    // After the source's refresh. Returns what has really changed, as the node may have too.
    QuadSource::Change write(const Stores& stores, RecordStore& records, Slot slot,
                             QuadSource::Change change);

    uint32_t first() const { return records_.first(); }

private:
    // All that the quads take from their node.
    struct NodeFacts {
        Affine toRecords{0.0};
        uint32_t color = 0;
        uint32_t picture = 0;
        uint32_t valueRows = 0;
        std::array<float, kMaxNodeValues> values{};

        bool operator==(const NodeFacts&) const = default;
    };

    Lease records_;
    Lease pictures_;  // of tiles
    uint32_t count_ = 0;
    std::optional<NodeFacts> written_;
};

}  // namespace quadrille
