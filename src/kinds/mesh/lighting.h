// The lights of one view, as shaders/mesh.frag takes them, and where each that casts shadows looks.
#pragma once

#include "forward/view.h"

namespace quadrille {

inline constexpr size_t kMaxLights = 8;  // besides ambient ones
inline constexpr size_t kMaxShadows = 4;
// Their maps lie side by side in one target.
inline constexpr int kShadowSize = 1024;

struct Lighting {
    struct Lamp {
        glm::vec4 position;   // w is its type
        glm::vec4 direction;  // w is the cosine of its cone
        glm::vec4 color;      // w is the cosine within which it is full
        glm::vec4 rest;  // 1 over its range; its shadow map, or -1; that map's texel, at a w of 1
    };

    // `casters` is the sphere around whatever casts shadows, with a radius of zero for nothing.
    Lighting(const View& view, glm::vec4 casters);

    glm::vec4 ambient{};  // w is the number of lamps
    std::array<Lamp, kMaxLights> lamps{};
    // Each gives x, y and w as a projection does, and z evenly from 0 to 1.
    std::array<glm::mat4, kMaxShadows> shadows{};
    uint32_t shadowCount = 0;
    bool isDark = true;  // there are no lights at all
    bool isOverfull = false;
};

}  // namespace quadrille
