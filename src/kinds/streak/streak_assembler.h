// MotionStreaks.
#pragma once

#include "assembler/vertex_assembler.h"
#include "kinds/streak/streak.h"

namespace quadrille {

class StreakAssembler final : public VertexAssembler {
public:
    // Gives the node an empty trail.
    StreakSettings& restart(NodeStore& nodes, Slot slot) {
        const auto streak = std::make_shared<Streak>();
        setBuilder(nodes, slot, streak);
        return streak->settings;
    }
};

}  // namespace quadrille
