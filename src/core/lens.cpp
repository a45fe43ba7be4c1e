#include "core/lens.h"

namespace quadrille {

Lens Optics::lens() const {
    // From here, the plane z = 0 is exact in pixels.
    const auto focus = static_cast<float>(height / 2 / std::tan(fov / 2));
    Lens result{.anchor = anchor};
    result.eye = glm::vec4{0, 0, std::isnan(z) ? -focus : static_cast<float>(z), 1};
    glm::vec3 forward(0, 0, 1);
    float distance = std::max(focus, std::abs(result.eye.z));
    if (!std::isnan(aim.x)) {
        forward = aim - glm::dvec3(anchor, result.eye.z);
        distance = std::max(focus, glm::length(forward));
    }
    const glm::mat4 view = lookingAlong(result.eye, forward);
    const auto end = static_cast<float>(std::isnan(far) ? 100 * distance : far);
    const auto start = static_cast<float>(!std::isnan(near) ? near
                                          : isParallel      ? -end
                                                            : focus / 100);

    // w is 1 at the distance of the focus.
    glm::mat4 projection(1);
    projection[2] = glm::vec4{0, 0, (end + start) / (end - start), 1} / focus;
    projection[3] = glm::vec4{0, 0, -2 * end * start / (end - start) / focus, 0};
    if (isParallel) {
        projection[2] = glm::vec4{0, 0, 2 / (end - start), 0};
        projection[3] = glm::vec4{0, 0, -(end + start) / (end - start), 1};
    }
    result.toTarget = toMatrix(concatenate(toTarget, translation(anchor))) * projection * view;
    const glm::dvec2 roll = unitVector(-rotation);
    const glm::mat4 upright = toMatrix({roll, {-roll.y, roll.x}, {0, 0}}) * view;
    result.axes = glm::transpose(glm::mat4(upright[0], upright[1], upright[2], {}));
    if (isParallel) result.eye = -result.axes[2];
    return result;
}

}  // namespace quadrille
