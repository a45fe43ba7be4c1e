// LayerColors: a shape in the unit square, stretched to the node's size, or with none, over the
// whole view. One that spans too many pixels for floats is painted only around the views.
#pragma once

#include "kinds/shape/shape_assembler.h"

namespace quadrille {

class FillAssembler final : public AssemblerOf<PaintedShape> {
public:
    FillAssembler() : AssemblerOf({.prepares = Prepares::ForView}) {}

    void updateRenderData(NodeRun run, UpdateStep& step) override;
    bool prepare(std::span<const ShownNode> fills, const PrepareStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    bool hit(const Stores& stores, Slot slot, const Probe& probe) const override;
    bool meets(const Stores& stores, Slot slot, const Marquee& marquee) const override;

private:
    // `toRecords` is from the unit square.
    void cutToViews(ShownNode shown, const Affine& toRecords, const PrepareStep& step);

    Painter painter_;
    ShapeViews views_;
};

}  // namespace quadrille
