// DrawNodes. Each gets its marks when a view comes near it, and gets new ones only when those no
// longer serve.
#pragma once

#include "kinds/shape/shape_views.h"

namespace quadrille {

// A shape, and what its marks were made for.
struct PaintedShape {
    // Its marks hold, wherever it is, while its pixels to a unit are in this range.
    float leastScale = 0;
    float mostScale = 0;
    // Unless this is zero, they do so only at an even scale, and in a view of this resolution.
    float evenResolution = 0;
    uint8_t freedomsTaken = 0;
    bool needsEvenScale = false;
    bool isNew = true;            // no frame has looked at it since it changed
    bool isHeavy = false;         // its marks are many, and depend on the views
    bool hasOldMarks = false;     // from before it changed, which the next look replaces or drops
    std::vector<Detail> details;  // none if its range holds in any view, or it has no marks
    Shape shape;
};

inline Shape& surveyedShape(const Stores& stores, Slot slot) {
    Shape& shape = stores.nodes.data<PaintedShape>(slot).shape;
    shape.survey();
    return shape;
}

class ShapeAssembler final : public AssemblerOf<PaintedShape> {
public:
    ShapeAssembler() : AssemblerOf({.prepares = Prepares::ForView}) {}

    void start(NodeStore& nodes, Slot slot) override;
    void updateRenderData(NodeRun run, UpdateStep& step) override;
    bool prepare(std::span<const ShownNode> shapes, const PrepareStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    Box worldInk(const Stores& stores, Slot slot, const WorldTransform& world) const override;
    bool hit(const Stores& stores, Slot slot, const Probe& probe) const override;
    bool meets(const Stores& stores, Slot slot, const Marquee& marquee) const override;

    // Counts the shapes that have been painted, for tests.
    uint32_t paintings = 0;

private:
    // Whether a surveyed shape needs new marks. It leaves the views that are near it in `views_`.
    bool inspect(ShownNode shown, PaintedShape& painted, const Affine& toRecords,
                 const PrepareStep& step);
    void paint(Slot slot, PaintedShape& painted, const PrepareStep& step);

    Painter painter_;
    ShapeViews views_;
    std::vector<ShownNode> needs_;
    std::vector<Detail> details_;
    mutable PathTracer tracer_;  // for queries
};

}  // namespace quadrille
