#include "kinds/mesh/lighting.h"

namespace quadrille {
namespace {

// Returns how wide the map is, at a w of 1.
float aimShadow(const Lighting::Lamp& lamp, glm::vec4 casters, glm::mat4& matrix) {
    const float radius = casters[3] * 1.02F;
    const glm::vec3 direction = lamp.direction;
    glm::mat4 projection(1);
    float half = radius;
    float start = -radius;
    float end = radius;
    if (lamp.position[3] == static_cast<float>(Light::Spot)) {
        const float cosine = std::max(lamp.direction[3], 0.2F);
        const float middle = glm::dot(xyz(casters - lamp.position), direction);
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
    matrix = projection * lookingAlong(casters, direction);
    return 2 * half;
}

}  // namespace

Lighting::Lighting(const View& view, glm::vec4 casters) {
    const glm::vec2 anchor = view.lens->anchor;
    size_t count = 0;
    for (const auto& [position, direction, light, mask] : view.lights) {
        if (!(mask & view.mask)) continue;
        isDark = false;
        const glm::vec4 color(light.color, light.innerCosine);
        if (light.type == static_cast<float>(Light::Ambient)) {
            ambient += color;
            continue;
        }
        const bool casts = light.castsShadows != 0 && casters[3] > 0;
        isOverfull |= count == kMaxLights || (casts && shadowCount == kMaxShadows);
        if (count == kMaxLights) continue;
        Lamp& lamp = lamps[count++];
        lamp = {position - glm::vec4{anchor.x, anchor.y, 0, 0},
                direction / std::max(glm::length(xyz(direction)), 1e-20F),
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
