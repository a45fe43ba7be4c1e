// A camera, as JavaScript writes it: nothing but doubles, with NaN for what is not set.
#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "core/affine.h"
#include "core/lens.h"
#include "material/effect.h"

namespace quadrille {

struct Camera {
    static constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

    glm::dvec2 position{};  // the world point at the viewport's top left, at zoom 1
    double zoom = 1;
    double rotation = 0;
    double depth = 0;
    double mask = UINT32_MAX;
    glm::dvec2 viewportPosition{};
    glm::dvec2 viewportSize{kNone};
    double background = 0;  // 0xAARRGGBB
    double target = 0;      // the bits of a node's handle, or zero for the screen
    double z = kNone;
    double fov = std::numbers::pi / 4;
    double near = kNone;
    double far = kNone;
    double orthographic = 0;
    glm::dvec3 aim{kNone};
    std::array<double, kMaxStages> stages{static_cast<double>(Stage::ShadowCast),
                                          static_cast<double>(Stage::Opaque),
                                          static_cast<double>(Stage::Transparent)};

    std::array<Stage, kMaxStages> stageList() const {
        std::array<Stage, kMaxStages> list{};
        std::ranges::transform(stages, list.begin(),
                               [](double id) { return static_cast<Stage>(id); });
        return list;
    }

    Box viewport(glm::dvec2 targetSize) const {
        if (std::isnan(viewportSize.x)) return {{0, 0}, targetSize};
        return {viewportPosition, viewportPosition + viewportSize};
    }

    // The world point in the middle of the viewport, about which it zooms and turns.
    glm::dvec2 centre(glm::dvec2 targetSize) const {
        return position + viewport(targetSize).size() / 2.0;
    }

    // Moves it to where the viewport's corner is on a whole unit, or zoomed out, a whole pixel.
    void snap(glm::dvec2 targetSize, double resolution) {
        const double step = std::max(1.0, 1 / (zoom * resolution));
        const glm::dvec2 corner = centre(targetSize) - viewport(targetSize).size() / (2 * zoom);
        position += toWholeUnits(corner / step) * step - corner;
    }

    // Whether toTarget is all that it does to the plane z = 0.
    bool isFlat() const { return std::isnan(aim.x) && (std::isnan(z) || orthographic != 0); }
    Optics optics(glm::dvec2 targetSize) const {
        return {.anchor = centre(targetSize),
                .toTarget = toTarget(targetSize),
                .height = viewport(targetSize).size().y,
                .rotation = rotation,
                .z = z,
                .fov = fov,
                .near = near,
                .far = far,
                .isParallel = orthographic != 0,
                .aim = aim};
    }

    // From the world to the target's units.
    Affine toTarget(glm::dvec2 targetSize) const {
        const glm::dvec2 xAxis = unitVector(-rotation) * zoom;
        const Affine turned(xAxis, {-xAxis.y, xAxis.x}, viewport(targetSize).centre());
        return concatenate(turned, translation(-centre(targetSize)));
    }
};

}  // namespace quadrille
