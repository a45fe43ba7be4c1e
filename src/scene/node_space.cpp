#include "scene/node_space.h"

#include "scene/node_math.h"

namespace quadrille {
namespace {

using namespace simd;

// cos a, sin a, -sin b, cos b
glm::vec4 turns(double a, double b) {
    if (a == 0 && b == 0) return {1, 0, 0, 1};
    return std::bit_cast<glm::vec4>(rotationColumns(rotationPhases(F64x2{a, b})));
}

}  // namespace

glm::mat4 localMatrix(const NodeBlock& b, Slot slot, const Affine& parent, float parentScaleZ) {
    const Depth depth = b.depthOf(slot);
    const glm::vec4 roll = turns(b.pose[slot].rotation, b.pose[slot].rotation);
    const Affine placed(roll[0], roll[1], roll[2], roll[3], b.position[slot].x, b.position[slot].y);
    glm::mat4 outer = toMatrix(concatenate(parent, placed), parentScaleZ);
    outer[3][2] = static_cast<float>(depth.z) * parentScaleZ;

    // The axes after rotationY and rotationX.
    const glm::vec4 tilt = turns(depth.rotationX, depth.rotationY);
    const glm::vec4 y{0, tilt[0], tilt[1], 0};
    const glm::vec4 ahead{0, -tilt[1], tilt[0], 0};
    const glm::vec4 x = glm::vec4{tilt[3], 0, 0, 0} + ahead * tilt[2];
    const glm::vec4 z = glm::vec4{-tilt[2], 0, 0, 0} + ahead * tilt[3];
    const glm::vec4 skew = turns(b.skew[slot].y, -b.skew[slot].x);
    const glm::vec2 scale = b.scale[slot];
    return outer * glm::mat4{(x * skew[0] + y * skew[1]) * scale.x,
                             (x * skew[2] + y * skew[3]) * scale.y,
                             z * b.scaleZ[slot],
                             {0, 0, 0, 1}};
}

glm::mat4 worldMatrix(const NodeStore& nodes, Slot slot) {
    glm::mat4 world(1);
    for (; slot != kNoSlot && nodes.roleOf(slot) != Role::Target; slot = nodes.parentOf(slot)) {
        world = localMatrix(nodes.block(slot), slot) * world;
    }
    return world;
}

}  // namespace quadrille
