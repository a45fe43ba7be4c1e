#include "forward/lighting.h"

namespace quadrille {
namespace {

// Returns how wide the map is, at a w of 1.
float aimShadow(const Lighting::Lamp& lamp, Vector casters, Matrix& matrix) {
    const float radius = casters[3] * 1.02F;
    const Vector direction = lamp.direction * Vector{1, 1, 1, 0};
    Matrix projection;
    float half = radius;
    float start = -radius;
    float end = radius;
    if (lamp.position[3] == static_cast<float>(Light::Spot)) {
        const float cosine = std::max(lamp.direction[3], 0.2F);
        const float middle = dot(casters - lamp.position, direction);
        half = std::sqrt(1 - cosine * cosine) / cosine;
        start = std::max(middle - radius, 0.0F);
        end = std::max(middle, 0.0F) + radius;
        projection[2][3] = 1;
        projection[3][3] = 0;
        casters = lamp.position;
    }
    projection[0][0] = projection[1][1] = 1 / half;
    projection[2][2] = 1 / (end - start);
    projection[3][2] = -start / (end - start);
    matrix = projection * Matrix::looking(casters, direction);
    return 2 * half;
}

}  // namespace

Lighting::Lighting(const View& view, Vector casters) {
    const glm::vec2 anchor = view.lens.anchor;
    size_t count = 0;
    for (const auto& [position, direction, light, mask] : view.lights) {
        if (!(mask & view.mask)) continue;
        isDark = false;
        const auto color = simd::load<Vector>(&light.color);
        if (light.type == static_cast<float>(Light::Ambient)) {
            ambient += color;
            continue;
        }
        const bool casts = light.castsShadows != 0 && casters[3] > 0;
        isOverfull |= count == kMaxLights || (casts && shadowCount == kMaxShadows);
        if (count == kMaxLights) continue;
        Lamp& lamp = lamps[count++];
        lamp = {position - Vector{anchor.x, anchor.y, 0, 0},
                direction / std::max(lengthOf(direction), 1e-20F),
                color,
                {light.inverseRange, -1, 0, 0}};
        lamp.position[3] = light.type;
        lamp.direction[3] = light.outerCosine;
        if (!casts || shadowCount == kMaxShadows) continue;
        lamp.rest[1] = static_cast<float>(shadowCount);
        lamp.rest[2] = aimShadow(lamp, casters, shadows[shadowCount++]) / kShadowSize;
    }
    ambient[3] = static_cast<float>(count);
}

}  // namespace quadrille
