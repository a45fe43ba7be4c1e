#include "core/space.h"

#include <glm/ext/matrix_transform.hpp>

namespace quadrille {

glm::mat4 lookingAlong(glm::vec3 eye, glm::vec3 forward) {
    forward = glm::length(forward) > 0 ? glm::normalize(forward) : glm::vec3(0, 0, 1);
    // Straight up or down, x stays to the right.
    const bool isVertical = glm::length(glm::vec2(forward.x, forward.z)) <= 1e-6F;
    const glm::vec3 down = isVertical ? glm::cross(forward, {1, 0, 0}) : glm::vec3(0, 1, 0);
    return glm::translate(glm::lookAtLH({0, 0, 0}, forward, down), -eye);
}

glm::mat4 unprojection(const glm::mat4& projection) {
    const auto withoutZ = [](glm::vec4 column) { return glm::vec3(column.x, column.y, column.w); };
    const auto withZ = [](glm::vec3 column) { return glm::vec4(column.x, column.y, 0, column.z); };
    const glm::mat3 inverse = glm::inverse(
        glm::mat3(withoutZ(projection[0]), withoutZ(projection[1]), withoutZ(projection[3])));
    return {withZ(inverse[0]), withZ(inverse[1]), glm::vec4(0), withZ(inverse[2])};
}

}  // namespace quadrille
