#include "scene/node_space.h"

namespace quadrille {

glm::mat4 localMatrix(const NodeBlock& b, Slot slot, const Affine& parent, float parentScaleZ) {
    return ParentSpace(parent, parentScaleZ).place(b, slot);
}

glm::mat4 worldMatrix(const NodeStore& nodes, Slot slot) {
    glm::mat4 world(1);
    for (; slot != kNoSlot && nodes.roleOf(slot) != Role::Target; slot = nodes.parentOf(slot)) {
        world = localMatrix(nodes.block(slot), slot) * world;
    }
    return world;
}

}  // namespace quadrille
