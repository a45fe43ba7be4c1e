// How a renderer cuts up its work, and where it puts what it draws.
#pragma once

#include "forward/entry_drawer.h"

namespace quadrille {

struct Batching {
    // Ways to save draw calls. The last is for views.
    bool clips = true;
    bool additive = true;
    bool reorder = true;

    // As in View. It is the one that changes a picture, and only while that moves.
    bool resample = true;

    // Whether all that is flat is drawn at whole units of its layer, and cameras move by those.
    bool roundsPixels = false;

    // Tests make these tiny, so that a small scene crosses every boundary.
    uint32_t spritesPerChunk = 1024;
    uint32_t quadsPerDraw = kQuadsPerDraw;
};

}  // namespace quadrille
