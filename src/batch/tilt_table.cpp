#include "batch/tilt_table.h"

#include <ranges>

#include "scene/node_math.h"
#include "scene/node_space.h"

namespace quadrille {

glm::mat4 TiltTable::placedByParent(Slot node) const {
    const Branch& parent = nodes_.parentBranch(node);
    return localMatrix(nodes_.block(node), node, parent.world, parent.worldScaleZ);
}

uint32_t TiltTable::addressOf(Slot tilt) {
    chain_.clear();
    Slot known = tilt;
    for (; known != kNoSlot && records_.holdingsOf(known).liftStamp != stamp_;
         known = outerOf(known))
        chain_.push_back(known);
    uint32_t address = known == kNoSlot ? 0 : records_.holdingsOf(known).lift.first();

    for (const Slot node : std::views::reverse(chain_)) {
        const Affine unflatten = invert(layerTransform(nodes_, node)).value_or(Affine(0.0));
        const float scaleZ =
            nodes_.parentBranch(node).worldScaleZ * nodes_.block(node).scaleZ[node];
        glm::mat4 lift = placedByParent(node);
        if (address != 0) lift = liftAt(address) * lift;
        lift *= toMatrix(unflatten, scaleZ == 0 ? 0 : 1 / scaleZ);

        Holdings& holdings = records_.holdingsOf(node);
        address = records_.tables.leaseData(holdings.lift, 4);
        records_.tables.data.update(address,
                                    std::bit_cast<std::array<RecordTables::Texel, 4>>(lift));
        holdings.liftStamp = stamp_;
    }
    return address;
}

glm::mat4 TiltTable::worldOf(Slot node, Slot tilt) {
    if (tilt == node) tilt = outerOf(tilt);
    return tilt == kNoSlot ? placedByParent(node) : times(liftOf(tilt), placedByParent(node));
}

}  // namespace quadrille
