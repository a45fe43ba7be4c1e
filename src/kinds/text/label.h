// What the renderer knows of a label. The host lays out its text, and makes its glyphs only when a
// view is about to show them.
#pragma once

#include "core/affine.h"

namespace quadrille {

struct Label {
    Box box;                   // of its lines
    Box reach;                 // of all that it may draw
    bool followsScale = true;  // false for glyphs that are the same at any scale

    // What its glyphs were made for. Zero pixels to a unit means that there are none.
    double scale = 0;
    Box covered;

    // The scale that views last wanted, and for how many frames it has stayed so.
    double wanted = 0;
    uint32_t calm = UINT32_MAX;
    bool isZooming = false;
};

}  // namespace quadrille
