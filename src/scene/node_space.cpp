#include "scene/node_space.h"

#include "scene/node_math.h"

namespace quadrille {
namespace {

using namespace simd;

// cos a, sin a, -sin b, cos b
[[gnu::always_inline]] inline F32x4 turns(double a, double b) {
    if (a == 0 && b == 0) return F32x4{1, 0, 0, 1};
    return rotationColumns(rotationPhases(F64x2{a, b}));
}

F32x4 inPlane(F64x2 vector) {
    return __builtin_shufflevector(narrow(vector), F32x4{}, 0, 1, 4, 5);
}

}  // namespace

glm::mat4 localMatrix(const NodeBlock& b, Slot slot, const Affine& parent, float parentScaleZ) {
    const Depth depth = b.depthOf(slot);
    const auto [across, down, origin] = std::bit_cast<std::array<F64x2, 3>>(parent);
    const F64x2 position = across * b.position[slot].x + down * b.position[slot].y + origin;

    // The axes after rotation, and then after rotationX and rotationY.
    const F32x4 roll = turns(b.pose[slot].rotation, b.pose[slot].rotation);
    const F32x4 flatX = inPlane(across) * roll[0] + inPlane(down) * roll[1];
    const F32x4 flatY = inPlane(across) * roll[2] + inPlane(down) * roll[3];
    const F32x4 flatZ{0, 0, parentScaleZ, 0};
    const F32x4 tilt = turns(depth.rotationX, depth.rotationY);
    const F32x4 y = flatY * tilt[0] + flatZ * tilt[1];
    const F32x4 ahead = flatZ * tilt[0] - flatY * tilt[1];
    const F32x4 x = flatX * tilt[3] + ahead * tilt[2];
    const F32x4 z = ahead * tilt[3] - flatX * tilt[2];

    const F32x4 skew = turns(b.skew[slot].y, -b.skew[slot].x);
    const F32x4 scale = narrow(load<F64x2>(&b.scale[slot]));
    glm::mat4 local =
        matrixOf((x * skew[0] + y * skew[1]) * scale[0], (x * skew[2] + y * skew[3]) * scale[1],
                 z * b.scaleZ[slot],
                 inPlane(position) + flatZ * static_cast<float>(depth.z) + F32x4{0, 0, 0, 1});
    if (b.pivots) local[3] = local * glm::vec4(-(*b.pivots)[slot], 0, 1);
    return local;
}

glm::mat4 worldMatrix(const NodeStore& nodes, Slot slot) {
    glm::mat4 world(1);
    for (; slot != kNoSlot && nodes.roleOf(slot) != Role::Target; slot = nodes.parentOf(slot)) {
        world = localMatrix(nodes.block(slot), slot) * world;
    }
    return world;
}

}  // namespace quadrille
