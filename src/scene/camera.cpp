#include "scene/camera.h"

namespace quadrille {

Lens Camera::lens(glm::dvec2 targetSize) const {
    // From here, the plane z = 0 is exact in pixels.
    const glm::dvec2 halfAngle = unitVector(fov / 2);
    const auto focus =
        static_cast<float>(viewport(targetSize).size().y / 2 * halfAngle.x / halfAngle.y);
    Lens result{.anchor = centre(targetSize)};
    result.eye = Vector{0, 0, std::isnan(z) ? -focus : static_cast<float>(z), 1};
    Vector forward{0, 0, 1, 0};
    float distance = std::max(focus, lengthOf(result.eye));
    if (!std::isnan(aim.x)) {
        const glm::vec3 ahead = aim - glm::dvec3(result.anchor, result.eye[2]);
        forward = Vector{ahead.x, ahead.y, ahead.z, 0};
        distance = std::max(focus, lengthOf(forward));
    }
    const Matrix view = Matrix::looking(result.eye, forward);
    const bool isParallel = orthographic != 0;
    const auto end = static_cast<float>(std::isnan(far) ? 100 * distance : far);
    const auto start = static_cast<float>(!std::isnan(near) ? near
                                          : isParallel      ? -end
                                                            : focus / 100);

    // w is 1 at the distance of the focus.
    Matrix projection;
    projection[2] = Vector{0, 0, (end + start) / (end - start), 1} / focus;
    projection[3] = Vector{0, 0, -2 * end * start / (end - start) / focus, 0};
    if (isParallel) {
        projection[2] = Vector{0, 0, 2 / (end - start), 0};
        projection[3] = Vector{0, 0, -(end + start) / (end - start), 1};
    }
    result.toTarget = Matrix::from(concatenate(toTarget(targetSize), translation(result.anchor))) *
                      projection * view;
    const glm::dvec2 roll = unitVector(-rotation);
    const Matrix upright = Matrix::from({roll, {-roll.y, roll.x}, {0, 0}}) * view;
    result.axes = Matrix{{upright[0], upright[1], upright[2], {}}}.transposed();
    if (isParallel) result.eye = -result.axes[2];
    return result;
}

}  // namespace quadrille
