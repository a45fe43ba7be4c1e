// Neighbouring entries of one chunk that can share a draw, and what views remember of them.
#pragma once

#include <vector>

#include "core/affine.h"
#include "forward/record_tables.h"

namespace quadrille {

// Those of a span's entries that reach into an area.
struct Selection {
    uint32_t revision = 0;  // the span's, when it was made
    Box area;
    EntryRange range;  // a part of the span's own, or of `list`
    uint32_t quads = 0;
    Lease list;
};

struct EntrySpan {
    EntryRange range;
    uint32_t quads = 0;        // how many of its entries are whole quads
    uint32_t revision = 0;     // changes when they do, or when any of their records moves
    bool hasClips = false;     // that the shader applies
    bool isOneRecord = false;  // so that its first entry has the box of them all
    bool isRestless = false;   // some move on every frame, so nothing is worth remembering

    // The rest is the Culler's.
    uint32_t boundsRevision = 0;
    Box bounds;
    uint32_t seenRevision = 0;
    uint32_t stillFrames = 0;
    uint32_t lastFrame = 0;
    uint32_t selectionsUsed = 0;  // in that frame; a view takes one
    std::vector<Selection> selections;
};

}  // namespace quadrille
