#include "material/frame_layout.h"

#include <glm/common.hpp>

namespace quadrille {

bool FrameLayout::fitsIn(glm::dvec2 imageSize) const {
    const glm::dvec2 end = origin + storedSize();
    return origin.x >= 0 && origin.y >= 0 && end.x <= imageSize.x && end.y <= imageSize.y;
}

FrameLayout FrameLayout::crop(glm::dvec2 position, glm::dvec2 extent) const {
    const glm::dvec2 start = position * scale - trimOffset;
    const glm::dvec2 low = glm::clamp(start, glm::dvec2(0), size);
    const glm::dvec2 high = glm::clamp(start + extent * scale, glm::dvec2(0), size);
    return {
        .origin = glm::min(toImage(low), toImage(high)),
        .size = high - low,
        .rotated = rotated,
        .sourceSize = extent * scale,
        .trimOffset = low - start,
        .scale = scale,
    };
}

}  // namespace quadrille
