// What a sprite in a mode draws, where that needs no triangles.
#pragma once

#include <array>

#include "core/affine.h"

namespace quadrille {

// Three columns and three rows, each of which stretches a part of a frame over a part of a node.
// The x of a band is a column, and its y a row.
struct Grid {
    struct Band {
        Box place;   // in the node's space; the high side is the lower if it is mirrored
        Box texels;  // from the top left of the untrimmed, upright frame
    };

    std::array<Band, 3> bands;
};

// One rectangle of a node, which shows a rectangle of UVs.
struct Window {
    Box place;  // as in a Band
    Box uvs;
    bool repeats = false;  // outside 0 to 1, even if its image's wrap mode is to clamp
};

}  // namespace quadrille
