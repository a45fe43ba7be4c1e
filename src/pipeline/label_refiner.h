// Decides which labels need their glyphs made, and at what scale. Only those in or near a view get
// any, so the memory for glyphs follows what is on the screen, at any zoom.
#pragma once

#include "pipeline/layer.h"

namespace quadrille {

// Whoever holds the text of labels.
class GlyphMaker {
public:
    virtual ~GlyphMaker() = default;
    // Calls setGlyphs with those that meet an area of the label, at this many texels to a unit.
    virtual void makeGlyphs(Slot label, double scale, const Box& area) = 0;
};

class LabelRefiner {
public:
    LabelRefiner(NodeStore& nodes, GlyphMaker& maker) : nodes_(nodes), maker_(maker) {}

    // The sights are in the space of the layer's cells. True if any label has changed.
    bool refine(Layer& layer, std::span<const Sight> sights);

private:
    struct Need {
        Slot slot;
        double scale;
        Box area;  // in the label's space
        bool isInView;
    };

    std::optional<Need> needOf(Layer& layer, Layer::MaskedNode use, std::span<const Sight> sights);
    void meet(const Need& need);

    NodeStore& nodes_;
    GlyphMaker& maker_;
    std::vector<Need> needs_;
};

}  // namespace quadrille
