// Decides from the views which labels need their glyphs made, and at what scale. Only those in or
// near a view get any, so the memory for glyphs follows what is on the screen, at any zoom.
#pragma once

#include "assembler/steps.h"
#include "kinds/text/label.h"

namespace quadrille {

struct GlyphNeed {
    Slot slot;
    double scale;
    Box area;  // in the label's space
    bool isInView;
    bool isZoomed;  // its scale has changed within the last few frames
};

// Each call counts as one frame of the label's wait for a zoom to end.
std::optional<GlyphNeed> findNeed(Label& label, ShownNode node, const PrepareStep& step);
// Whether that wait goes on.
bool isZooming(const Label& label);

}  // namespace quadrille
