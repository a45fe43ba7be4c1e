// The data of the containers that the pipeline draws around their descendants.
#pragma once

#include <optional>

#include "core/affine.h"
#include "scene/node_block.h"

namespace quadrille {

inline constexpr uint32_t kMaxClipDepth = 64;
// Of masks on the parts of masks.
inline constexpr uint32_t kMaxMaskDepth = 4;

// With neither a rectangle nor a stencil, nothing is clipped.
struct Clip {
    std::optional<Box> rect;
    double radius = 0;
    NodeId stencil;  // see NodeStore::setStencil
    float alphaThreshold = 0.5F;
    bool inverted = false;
};

// A node whose children are drawn into an image.
struct Target {
    gfx::ImageId image;
    glm::dvec2 size{};  // in world units
    bool autoUpdate = true;
    bool clears = true;
    bool wantsUpdate = false;
    bool wantsErase = false;
};

}  // namespace quadrille
