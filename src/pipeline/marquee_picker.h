// Every node that one view shows in a rectangle. It walks the tree, and not the draws as Picker
// does, so it also finds what is culled. A clip counts as its rectangle, and a stencil or a mask as
// its bounds.
#pragma once

#include <vector>

#include "scene/camera.h"
#include "scene/stores.h"

namespace quadrille {

struct MarqueeQuestion {
    BranchId scene;  // whose order must be up to date
    Camera camera;
    glm::dvec2 targetSize;
    Box area;  // in the target's units
};

// Topmost first.
std::vector<Slot> pickAll(const Stores& stores, const MarqueeQuestion& question);

}  // namespace quadrille
