// What a node's properties mean once z, rotationX and rotationY are counted.
#pragma once

#include "core/space.h"
#include "scene/stores.h"

namespace quadrille {

inline bool isTilted(const NodeBlock& b, Slot slot) {
    return b.depthOf(slot).tilts();
}

inline bool isSkewed(const NodeBlock& b, Slot slot) {
    return b.skew[slot].x != 0 || b.skew[slot].y != 0;
}

// A flat parent's transform, in the form that places its children.
class ParentSpace {
public:
    ParentSpace(const Affine& world, float scaleZ)
        : flat_(std::bit_cast<std::array<simd::F64x2, 3>>(world)),
          x_(inPlane(flat_[0])),
          y_(inPlane(flat_[1])),
          z_{0, 0, scaleZ, 0} {}

    // Scale, skew, rotationY, rotationX, rotation and position, in that order, and then the
    // parent's.
    [[gnu::always_inline]] glm::mat4 place(const NodeBlock& b, Slot slot) const {
        using namespace simd;
        const Depth depth = b.depthOf(slot);
        F32x4 x = x_;
        F32x4 y = y_;
        F32x4 z = z_;
        turn(x, y, b.pose[slot].rotation, b.pose[slot].rotation);
        turn(y, z, depth.rotationX, depth.rotationX);
        turn(z, x, depth.rotationY, depth.rotationY);
        turn(x, y, b.skew[slot].y, -b.skew[slot].x);
        const F32x4 scale = narrow(load<F64x2>(&b.scale[slot]));
        x *= scale[0];
        y *= scale[1];
        const glm::dvec2 at = b.position[slot];
        F32x4 origin = inPlane(flat_[0] * at.x + flat_[1] * at.y + flat_[2]) +
                       z_ * static_cast<float>(depth.z) + F32x4{0, 0, 0, 1};
        if (b.pivots) {
            const F32x4 pivot = narrow(load<F64x2>(&(*b.pivots)[slot]));
            origin -= x * pivot[0] + y * pivot[1];
        }
        return matrixOf(x, y, z * b.scaleZ[slot], origin);
    }

private:
    static simd::F32x4 inPlane(simd::F64x2 vector) {
        using namespace simd;
        return __builtin_convertvector(__builtin_shufflevector(vector, F64x2{}, 0, 1, 2, 3), F32x4);
    }
    // Turns each of two axes by its own angle, in the direction from the first to the second.
    [[gnu::always_inline]] static void turn(simd::F32x4& first, simd::F32x4& second, double a,
                                            double b) {
        using namespace simd;
        if (a == 0 && b == 0) return;
        const F32x4 by = rotationColumns(rotationPhases(F64x2{a, b}));
        const F32x4 turned = first * by[0] + second * by[1];
        second = first * by[2] + second * by[3];
        first = turned;
    }

    std::array<simd::F64x2, 3> flat_;
    simd::F32x4 x_, y_, z_;
};

glm::mat4 localMatrix(const NodeBlock& b, Slot slot, const Affine& parent = Affine(1.0),
                      float parentScaleZ = 1);
// The world of a node inside a target is that target's.
glm::mat4 worldMatrix(const NodeStore& nodes, Slot slot);

}  // namespace quadrille
