// What the renderer keeps for a label. Its glyphs are made only when a view is about to show them.
#pragma once

#include "kinds/text/text_layout.h"

namespace quadrille {

struct Label {
    // Every frame in which a view moves reads these, so they come first.
    Box reach;                 // of all that it may draw
    Box covered;               // the part that has glyphs, which may be none
    double scale = 0;          // the pixels to a unit that they were last made for
    bool followsScale = true;  // false if its glyphs are the same at any scale
    bool isRough = false;      // its letters are bars, until there is time to paint them

    // The scale that views last wanted, and for how many frames it has stayed so.
    bool isGradual = false;
    uint32_t calm = UINT32_MAX;
    double wanted = 0;

    uint32_t visibleCharacters = UINT32_MAX;
    uint32_t countedQuads = 0;  // against the atlas's budget, since its last sweep
    bool hasReportedLoss = false;

    RichText rich;
    TextLayout layout;
    uint32_t generation = 0;           // the Typesetter's, when that made the layout
    std::vector<uint32_t> characters;  // where each starts, and the end; empty until it is needed

    bool hasGlyphs() const { return !covered.containsNothing(); }
};

}  // namespace quadrille
