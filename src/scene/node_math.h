// What a node's properties mean: its transform, its colour and its rectangle. Everything here reads
// the columns as they are now, so it holds between frames and outside any scene.
#pragma once

#include "core/color.h"
#include "scene/stores.h"

namespace quadrille {

inline constexpr double kFastestPace = 1000;

struct Rect {
    glm::dvec2 position{};
    glm::dvec2 size{};
};

struct Measure : Rect {
    uint32_t nodeCount = 0;  // that had to be looked at
    double nearness = 0;     // for inkBounds: how far it reaches towards the eye from z = 0
};

// Scale, then skew, then rotation. skewY turns the x axis clockwise, and skewX turns the y axis
// anticlockwise, as in CSS.
inline simd::F64x2 axisAngles(const NodeBlock& b, Slot slot) {
    return b.pose[slot].rotation + simd::F64x2{b.skew[slot].y, -b.skew[slot].x};
}

glm::dmat2 turnedAxes(simd::F64x2 angles);

// In doubles, because a node's descendants may be far away and deep.
inline Affine localTransform(const NodeBlock& b, Slot slot) {
    const simd::F64x2 angles = axisAngles(b, slot);
    Affine local = scaleAndMove(b.scale[slot], b.position[slot]);
    if (angles[0] != 0 || angles[1] != 0) {
        const glm::dmat2 axes = turnedAxes(angles);
        local = {axes[0] * b.scale[slot].x, axes[1] * b.scale[slot].y, b.position[slot]};
    }
    if (b.pivots) local[2] = apply(local, -(*b.pivots)[slot]);
    return local;
}

// In every lane. Opacity past 0 or 1, as easing curves give, is clamped.
inline simd::F32x4 opacityOf(const Pose& pose) {
    using namespace simd;
    const F32x4 opacity = F32x4{} + static_cast<float>(pose.opacity);
    return minimum(maximum(opacity, F32x4{}), F32x4{1, 1, 1, 1});
}

// Tint and opacity, not premultiplied.
inline simd::F32x4 localColor(const NodeBlock& b, Slot slot) {
    return unpackColor(b.tint[slot]) * simd::F32x4{1, 1, 1, opacityOf(b.pose[slot])[0]};
}

// With its ancestors', premultiplied and packed. It holds once a frame has updated the branches.
inline uint32_t worldColor(const NodeStore& nodes, Slot slot) {
    const NodeBlock& b = nodes.block(slot);
    return packColor(premultiply(b.branch[slot] != kNoBranch
                                     ? nodes.branchOf(slot).worldColor
                                     : nodes.parentBranch(slot).worldColor * localColor(b, slot)));
}

// The untrimmed rectangle of a sprite, in its own space. What is unset follows the frame.
inline Rect spriteRect(const NodeBlock& b, Slot slot, const FrameLayout& frame) {
    const auto setOr = [](glm::dvec2 set, glm::dvec2 unset) {
        return glm::dvec2(std::isnan(set.x) ? unset.x : set.x, std::isnan(set.y) ? unset.y : set.y);
    };
    const glm::dvec2 size = setOr(b.size[slot], frame.worldSize());
    return {-setOr(b.anchor[slot], frame.pivot) * size, size};
}

// As of the last frame.
inline bool fillsView(const NodeStore& nodes, Slot slot) {
    return nodes.block(slot).renderData[slot] && nodes.renderData(slot).fillsView;
}

// From a node's space to that of its layer's records. It holds once a frame has placed the
// branches.
inline Affine layerTransform(const NodeStore& nodes, Slot slot) {
    const NodeBlock& b = nodes.block(slot);
    return concatenate(nodes.branch(b.parent[slot]).world, localTransform(b, slot));
}

// From the space of a layer's records to that of its root's children.
inline Affine recordsToLayer(const NodeStore& nodes, BranchId layer) {
    return translation(-nodes.branch(nodes.originOf(layer)).world[2]);
}

// The world of a node inside a target is that target's. It is seen along z, with no perspective.
Affine worldTransform(const NodeStore& nodes, Slot slot);
glm::dvec3 toGlobal(const NodeStore& nodes, Slot node, glm::dvec2 point);
// Nothing if the node is squashed flat, so that no point or every point would do.
std::optional<glm::dvec2> toLocal(const NodeStore& nodes, Slot slot, glm::dvec2 point);
// Around what the node and its visible descendants draw, cut to any rectangle that clips them, in
// world space. If that is nothing, an empty rectangle at the node's position.
Measure worldBounds(const Stores& stores, Slot slot);
// The same, in the node's own space.
Measure localBounds(const Stores& stores, Slot slot);
// Where `roundPixels` draws a node's pivot. Each step down the tree is rounded by itself.
glm::dvec2 roundedPosition(const NodeStore& nodes, Slot slot);
// As worldBounds, with room for all that the nodes and their filters may draw.
Measure inkBounds(const Stores& stores, Slot slot);

// How fast time passes for a node: the product of its clock's scale and its ancestors'.
double paceOf(const NodeStore& nodes, Slot slot);

}  // namespace quadrille
