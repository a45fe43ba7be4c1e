// 3D transforms: what the renderer needs beyond GLM's own. x runs right, y down and z into the
// screen. A default glm::mat4 is not the identity, so members are initialised with `{1.0F}`.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "core/affine.h"

namespace quadrille {

inline glm::vec3 xyz(const glm::vec4& vector) {
    return vector;
}

inline glm::mat4 toMatrix(const Affine& flat, float scaleZ = 1) {
    return {glm::vec4(flat[0], 0, 0), glm::vec4(flat[1], 0, 0), glm::vec4(0, 0, scaleZ, 0),
            glm::vec4(flat[2], 0, 1)};
}

// What a transform does to x and y, for points at z = 0.
inline Affine flattened(const glm::mat4& matrix) {
    return {glm::dvec2(matrix[0]), glm::dvec2(matrix[1]), glm::dvec2(matrix[3])};
}

inline bool mirrors(const glm::mat4& matrix) {
    return glm::determinant(glm::mat3(matrix)) < 0;
}

// No length is stretched by more than this.
inline float largestScale(const glm::mat4& matrix) {
    const glm::vec3 x = matrix[0];
    const glm::vec3 y = matrix[1];
    const glm::vec3 z = matrix[2];
    // Where the axes lean on one another, some direction is stretched more than any of them.
    const float lean =
        std::abs(glm::dot(x, y)) + std::abs(glm::dot(y, z)) + std::abs(glm::dot(z, x));
    return std::sqrt(std::max({glm::dot(x, x), glm::dot(y, y), glm::dot(z, z)}) + lean);
}

// The view matrix of an eye that looks along `forward`, with y as near to down as it can be.
glm::mat4 lookingAlong(glm::vec3 eye, glm::vec3 forward);

// The inverse of a projection, for the plane z = 0. It takes (x, y, 0, 1) on the target to the
// point of the plane that lands there, with a w that is above zero if that is in front of the eye.
glm::mat4 unprojection(const glm::mat4& projection);

}  // namespace quadrille
