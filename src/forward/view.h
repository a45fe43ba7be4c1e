// One look at a RenderScene: through which matrix, into which pixels, and with which stages.
#pragma once

#include <array>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/mat4x4.hpp>
#include <span>

#include "material/effect.h"

namespace quadrille {

inline constexpr std::array kDefaultStages{Stage::Opaque, Stage::Transparent};

struct View {
    glm::mat4 viewProjection{1.0F};
    glm::ivec4 viewport{};   // x, y from the bottom, width, height in device pixels
    glm::vec4 background{};  // premultiplied
    std::span<const Stage> stages = kDefaultStages;

    // A whole target that shows `size` world units, with the origin at its top left.
    static View ofTarget(glm::ivec2 pixels, glm::vec2 size, glm::vec4 background) {
        return {glm::ortho(0.0F, size.x, size.y, 0.0F), {0, 0, pixels}, background};
    }
};

}  // namespace quadrille
