// What all of a page's renderers draw from.
#pragma once

#include "scene/assembler_of.h"
#include "scene/node_store.h"

namespace quadrille {

struct Stores {
    NodeStore& nodes;
    const FrameStore& frames;
    const MaterialStore& materials;
};

}  // namespace quadrille
