// Blurs the shadows of text.
#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace quadrille {

class Blur {
public:
    // Replaces premultiplied pixels with white ones that have their alpha, blurred. All around them
    // counts as clear.
    void blurAlpha(std::span<uint32_t> pixels, glm::ivec2 size, double deviation);

private:
    std::vector<float> from_;
    std::vector<float> to_;
};

}  // namespace quadrille
