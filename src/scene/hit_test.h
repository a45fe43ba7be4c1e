// Whether one node is under a point. Like node_math.h, it reads the columns as they are now.
#pragma once

#include <glm/vector_relational.hpp>

#include "scene/camera.h"
#include "scene/stores.h"
#include "scene/world_cache.h"

namespace quadrille {

// Where a point of a camera's target is in a node's plane. NaN if it is nowhere.
glm::dvec2 pointInNode(const WorldTransform& world, const Camera& camera, glm::dvec2 targetSize,
                       glm::dvec2 point);
// Likewise, for the plane that a transform takes to the target.
glm::dvec2 pointInPlane(const Affine& toTarget, glm::dvec2 point);
glm::dvec2 pointInPlane(const glm::mat4& toTarget, glm::dvec2 point);

// The weights that mix three corners to x = y = 0, all times twice their signed area.
inline glm::vec3 weightsAtZero(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
    return glm::cross(glm::vec3(a.x, b.x, c.x), glm::vec3(a.y, b.y, c.y));
}

// 1 or -1, by the way that the corners turn, if they are around zero. Otherwise 0.
inline int windingOf(glm::vec3 weights) {
    return int{glm::any(glm::greaterThan(weights, {0, 0, 0}))} -
           int{glm::any(glm::lessThan(weights, {0, 0, 0}))};
}

// `toOwn` takes a point of the view to some plane.
template <class ToOwn>
Probe probeAt(glm::dvec2 point, ToOwn toOwn) {
    const glm::dvec2 own = toOwn(point);
    return {own, {toOwn(point + glm::dvec2(1, 0)) - own, toOwn(point + glm::dvec2(0, 1)) - own}};
}

// In the node's space, as of the last update. It leaves out what a packer trimmed from a sprite.
Box boxToPick(const Stores& stores, Slot slot);

bool trianglesHold(const RenderData& data, glm::dvec2 point);

// Whether what a flat node itself draws holds a point of its space.
inline bool covers(const Stores& stores, Slot slot, const Probe& probe) {
    return stores.nodes.block(slot).kind[slot]->hit(stores, slot, probe);
}

}  // namespace quadrille
