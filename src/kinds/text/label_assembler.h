// Labels. It decides which need their glyphs made, and at what scale. Only those in or near a view
// get any, so the memory for glyphs follows what is on the screen, at any zoom.
#pragma once

#include "assembler/steps.h"
#include "kinds/text/label.h"

namespace quadrille {

// Whoever holds the text of labels.
class GlyphMaker {
public:
    virtual ~GlyphMaker() = default;
    // Calls setGlyphs with those that meet an area of the label, at this many texels to a unit.
    virtual void makeGlyphs(Slot label, double scale, const Box& area) = 0;
};

class LabelAssembler final : public AssemblerOf<Label> {
public:
    explicit LabelAssembler(GlyphMaker& maker)
        : AssemblerOf({.prepares = Prepares::ForView}), maker_(maker) {}

    void start(NodeStore& nodes, Slot slot) override;
    void updateRenderData(NodeRun run, UpdateStep& step) override;
    bool prepare(std::span<const ShownNode> labels, const PrepareStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    bool hit(const Stores& stores, Slot slot, const Probe& probe) const override;

private:
    struct Need {
        Slot slot;
        double scale;
        Box area;  // in the label's space
        bool isInView;
    };

    static std::optional<Need> needOf(ShownNode use, const PrepareStep& step, bool& isZooming);
    void meet(NodeStore& nodes, const Need& need);

    GlyphMaker& maker_;
    std::vector<Need> needs_;
};

}  // namespace quadrille
