#include "scene/placement.h"

#include <array>

#include "scene/node_space.h"

namespace quadrille {
namespace {

using namespace simd;

// The directions of the node's axes in its parent's space.
F32x4 unitAxes(const NodeBlock& b, Slot slot) {
    const F64x2 angles = axisAngles(b, slot);
    if (allLanes(std::bit_cast<I32x4>(angles == 0))) return F32x4{1, 0, 0, 1};
    return rotationColumns(rotationPhases(angles));
}

void applyScale(NodeBlock& b, Slot slot) {
    b.scaledEdges[slot] = b.edges[slot] * narrow(load<F64x2>(&b.scale[slot]));
    b.skewed[slot] = isSkewed(b, slot);
}

[[gnu::always_inline]] inline void place(NodeBlock& b, Slot slot, F32x4 directions) {
    const F32x4 edges = b.scaledEdges[slot];
    const F32x4 start = pick<0, 0, 1, 1>(edges);
    const F32x4 toCorner = directions * start;
    b.axes[slot] = directions * (pick<2, 2, 3, 3>(edges) - start);
    storeLow(&b.corner[slot], toCorner + pick<2, 3, 2, 3>(toCorner));
}

// The lanes hold the x and y of one node, not the x of four. That needs no shuffling.
struct MovedSpace {
    F64x2 origin;

    F64x2 point(F64x2 local) const { return origin + local; }
    static F32x4 turn(F32x4 vectors) { return vectors; }
};

struct TurnedSpace {
    F64x2 origin, xAxis, yAxis;
    F32x4 xAxes = narrow(xAxis);
    F32x4 yAxes = narrow(yAxis);

    F64x2 point(F64x2 local) const { return origin + xAxis * local[0] + yAxis * local[1]; }
    F32x4 turn(F32x4 vectors) const {
        return xAxes * pick<0, 0, 2, 2>(vectors) + yAxes * pick<1, 1, 3, 3>(vectors);
    }
};

// Writes nodes from `i` on, for as long as they have one parent, and returns where it stopped.
template <class Space>
uint32_t fillSiblings(const NodeBlock& b, Slot first, uint32_t i, uint32_t count, const Space space,
                      glm::vec2* origins, glm::vec4* axes) {
    const BranchId* parents = &b.parent[first];
    const glm::dvec2* positions = &b.position[first];
    const glm::vec2* corners = &b.corner[first];
    const F32x4* sides = &b.axes[first];
    for (const BranchId parent = parents[i]; i < count && parents[i] == parent; ++i) {
        const F64x2 local = load<F64x2>(positions + i) + widen(corners + i);
        storeLow(origins + i, narrow(space.point(local)));
        if (axes) store(axes + i, space.turn(sides[i]));
    }
    return i;
}

// In the layer's space, for a node that has a pivot or whose edges are counted from `origin`.
glm::dvec2 shiftedCorner(const NodeStore& nodes, Slot slot, glm::dvec2 origin) {
    const NodeBlock& b = nodes.block(slot);
    const F32x4 edges = b.edges[slot];
    const glm::dvec2 corner = origin + glm::dvec2(edges[0], edges[1]);
    const glm::dvec2 sides =
        (corner - b.pivotOf(slot)) / glm::dvec2(edges[2] - edges[0], edges[3] - edges[1]);
    // Within a few of its own sides, its axes are precise enough, and spare a sine and a cosine.
    if (!(std::abs(sides.x) + std::abs(sides.y) <= 4))
        return apply(layerTransform(nodes, slot), corner);
    const F32x4 axes = b.axes[slot];
    return apply(nodes.parentBranch(slot).world,
                 b.position[slot] + glm::dmat2(axes[0], axes[1], axes[2], axes[3]) * sides);
}

}  // namespace

void setEdges(NodeBlock& b, Slot slot, F32x4 edges) {
    b.edges[slot] = edges;
    applyScale(b, slot);
    place(b, slot, unitAxes(b, slot));
}

void updateScales(NodeBlock& b, Slot first, Slot end) {
    for (Slot slot = first; slot < end; ++slot) applyScale(b, slot);
}

// In short loops. As one, each node is a chain of some ninety cycles, too long for the processor to
// overlap with the next.
void updatePlacements(NodeBlock& b, Slot first, Slot end) {
    constexpr uint32_t kChunk = 64;
    std::array<F32x4, kChunk / 2> pairs;
    for (; first < end; first += kChunk) {
        const uint32_t count = std::min(kChunk, end - first);
        const Pose* poses = &b.pose[first];
        // The two axes of a node that is not skewed share an angle, so one call turns two nodes.
        for (uint32_t i = 0; i < count; i += 2) {
            const F64x2 angles{poses[i].rotation, poses[std::min(i + 1, count - 1)].rotation};
            pairs[i / 2] = rotationPhases(angles);
        }
        for (uint32_t i = 0; i < count; i += 2) pairs[i / 2] = rotationColumns(pairs[i / 2]);

        const auto finish = [&](Slot slot, F32x4 unskewed) {
            place(b, slot, b.skewed[slot] ? unitAxes(b, slot) : unskewed);
        };
        for (uint32_t i = 0; i < count; i += 2) {
            const F32x4 pair = pairs[i / 2];
            finish(first + i, __builtin_shufflevector(pair, -pair, 0, 1, 5, 0));
            if (i + 1 < count)
                finish(first + i + 1, __builtin_shufflevector(pair, -pair, 3, 6, 2, 3));
        }
    }
}

void fillPlacements(const NodeStore& nodes, Slot first, Slot end, glm::vec2* origins,
                    glm::vec4* axes) {
    const NodeBlock& b = nodes.block(first);
    const uint32_t count = end - first;
    for (uint32_t i = 0; i < count;) {
        const Affine& world = nodes.branch(b.parent[first + i]).world;
        const auto column = [&](int index) { return load<F64x2>(&world[index]); };
        if (allLanes(
                std::bit_cast<I32x4>((column(0) == F64x2{1, 0}) & (column(1) == F64x2{0, 1})))) {
            i = fillSiblings(b, first, i, count, MovedSpace{column(2)}, origins, axes);
        } else {
            const TurnedSpace space{column(2), column(0), column(1)};
            i = fillSiblings(b, first, i, count, space, origins, axes);
        }
    }
    for (Slot slot = first; (b.edgeOrigins || b.pivots) && slot < end; ++slot) {
        const glm::dvec2 origin = b.edgeOrigins ? (*b.edgeOrigins)[slot] : glm::dvec2(0);
        if (origin == glm::dvec2(0) && b.pivotOf(slot) == glm::dvec2(0)) continue;
        origins[slot - first] = shiftedCorner(nodes, slot, origin);
    }
}

glm::dvec2 roundingOf(const NodeStore& nodes, Slot slot) {
    const NodeBlock& b = nodes.block(slot);
    const Branch& parent = nodes.parentBranch(slot);
    const glm::dvec2 position = apply(parent.world, b.position[slot]);
    const glm::dvec2 move = toWholeUnits(position + parent.rounding) - position;
    if (b.pivotOf(slot) == glm::dvec2(0)) return move;
    const glm::dvec2 toOrigin = layerTransform(nodes, slot)[2] - position;
    return move + toWholeUnits(toOrigin) - toOrigin;
}

void fillColors(const NodeStore& nodes, Slot first, Slot end, RecordLook* looks) {
    const NodeBlock& b = nodes.block(first);
    const uint32_t count = end - first;
    const BranchId* parents = &b.parent[first];
    const BranchId* branches = &b.branch[first];
    const uint32_t* tints = &b.tint[first];
    const Pose* poses = &b.pose[first];
    for (uint32_t i = 0; i < count;) {
        if (branches[i] != kNoBranch) {
            looks[i].color = worldColor(nodes, first + i);
            ++i;
            continue;
        }
        // Leaves that differ only in opacity share the rest of the work.
        const BranchId parent = parents[i];
        const uint32_t tint = tints[i];
        const F32x4 opaque = premultiply(nodes.branch(parent).worldColor * unpackColor(tint));
        for (; i < count && ((parents[i] ^ parent) | (tints[i] ^ tint) | branches[i]) == 0; ++i)
            looks[i].color = packColor(opaque * opacityOf(poses[i]));
    }
}

}  // namespace quadrille
