// Whether one node is under a point. Like node_math.h, it reads the columns as they are now.
#pragma once

#include "scene/camera.h"
#include "scene/stores.h"
#include "scene/world_cache.h"

namespace quadrille {

// Where a point of a camera's target is in a node's plane. NaN if it is nowhere.
glm::dvec2 pointInNode(const WorldTransform& world, const Camera& camera, glm::dvec2 targetSize,
                       glm::dvec2 point);
// Likewise, for the plane that a transform takes to the target.
glm::dvec2 pointInPlane(const Affine& toTarget, glm::dvec2 point);
glm::dvec2 pointInPlane(const Matrix& toTarget, glm::dvec2 point);

// Whether what a flat node itself draws holds a point of its space.
bool covers(const Stores& stores, Slot slot, glm::dvec2 point);

// `toRay` projects a mesh so that the ray lands on x = y = 0. Returns the depth, from -1 to 1, at
// which that first meets a face that is drawn, or more if it never does.
float depthOfHit(const MaterialStore& materials, const MeshInstance& part, const Matrix& toRay,
                 bool isMirrored);

}  // namespace quadrille
