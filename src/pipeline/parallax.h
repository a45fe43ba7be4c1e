// Moves the layers of maps by their parallax, as a program would before a frame. Each map follows
// the first camera that sees it, or the middle of the render texture that it is in.
#pragma once

#include "pipeline/layer_set.h"
#include "scene/camera.h"

namespace quadrille {

void followParallax(NodeStore& nodes, const LayerSet& layers, std::span<const Camera> cameras,
                    glm::dvec2 screenSize);

}  // namespace quadrille
