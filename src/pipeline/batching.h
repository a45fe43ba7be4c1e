// How a renderer cuts up its work. None of it changes the picture.
#pragma once

#include "forward/entry_drawer.h"

namespace quadrille {

struct Batching {
    // Ways to save draw calls. The last is for views.
    bool clips = true;
    bool additive = true;
    bool reorder = true;

    // Tests make these tiny, so that a small scene crosses every boundary.
    uint32_t spritesPerChunk = 1024;
    uint32_t quadsPerDraw = kQuadsPerDraw;
};

}  // namespace quadrille
