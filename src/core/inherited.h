// What a node takes from its ancestors, apart from its transform and colour.
#pragma once

#include "core/handle.h"

namespace quadrille {

// An index into NodeStore's branches. Branch 0 is the identity that parentless nodes hang from.
using BranchId = uint32_t;
inline constexpr BranchId kNoBranch = 0;

struct Inherited {
    double globalZ = 0;  // counted afresh inside each group
    uint32_t mask = 1;
    Slot tilt = kNoSlot;         // the nearest node that is tilted
    BranchId group = kNoBranch;  // the nearest clip or isolated node
    bool isIsolated = false;     // some group around it is drawn as one picture
    bool isErasing = false;      // and some such picture is blended by erasing

    bool operator==(const Inherited&) const = default;
};

}  // namespace quadrille
