// Records are always placed as if nothing were tilted. A tilted node's lift is the matrix that then
// takes its records, and its descendants', to where they truly are. So all the work on flat things
// is unchanged, and a card that turns uploads one matrix.
#pragma once

#include "batch/record_store.h"

namespace quadrille {

class TiltTable {
public:
    TiltTable(const NodeStore& nodes, RecordStore& records) : nodes_(nodes), records_(records) {}

    // Call it whenever a node may have moved.
    void forget() { ++stamp_; }

    // Each takes an Inherited::tilt. This one brings the lift up to date among the GPU's data.
    uint32_t addressOf(Slot tilt);
    glm::mat4 liftOf(Slot tilt) { return tilt == kNoSlot ? glm::mat4(1) : liftAt(addressOf(tilt)); }
    // From a node's space to that of its layer's records.
    glm::mat4 worldOf(Slot node, Slot tilt);

    glm::mat4 liftAt(uint32_t address) const {
        return simd::load<glm::mat4>(&records_.tables.data[address]);
    }

private:
    Slot outerOf(Slot tilt) const { return nodes_.parentBranch(tilt).forChildren().tilt; }
    glm::mat4 placedByParent(Slot node) const;

    const NodeStore& nodes_;
    RecordStore& records_;
    uint32_t stamp_ = 1;
    std::vector<Slot> chain_;
};

}  // namespace quadrille
