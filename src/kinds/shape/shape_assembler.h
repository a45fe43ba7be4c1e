// DrawNodes and LayerColors. The host triangulates their paths; see shape_builder.h.
#pragma once

#include "assembler/steps.h"

namespace quadrille {

// Whoever holds the paths of shapes.
class ShapeRefiner {
public:
    virtual ~ShapeRefiner() = default;
    // Replaces the shape's triangles with ones that are smooth at this many pixels to a unit.
    virtual void refineShape(Slot shape, double scale) = 0;
};

struct Shape {
    // The most pixels to a unit at which its curves still look smooth.
    double detail = Box::kFar;
};

// What the two kinds share.
class OutlineAssembler : public AssemblerOf<Shape> {
public:
    using AssemblerOf::AssemblerOf;

    // Takes away the node's triangles.
    static void clear(NodeStore& nodes, Slot slot);

    void start(NodeStore& nodes, Slot slot) override;
    void updateRenderData(NodeRun run, UpdateStep& step) override;

private:
    // Where the triangles' bounds go in the node's space. Nothing stretches them over the view.
    virtual std::optional<Box> placeOf(const NodeStore& nodes, Slot slot) const = 0;
};

class ShapeAssembler final : public OutlineAssembler {
public:
    explicit ShapeAssembler(ShapeRefiner& refiner)
        : OutlineAssembler({.prepares = Prepares::ForScale}), refiner_(refiner) {}

    bool prepare(std::span<const ShownNode> shapes, const PrepareStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;

private:
    std::optional<Box> placeOf(const NodeStore& nodes, Slot slot) const override;

    ShapeRefiner& refiner_;
};

// A shape in the unit square, stretched to the node's size, or with none, over the whole view.
class FillAssembler final : public OutlineAssembler {
public:
    Box bounds(const Stores& stores, Slot slot) const override;
    bool hit(const Stores& stores, Slot slot, glm::dvec2 point) const override;

private:
    std::optional<Box> placeOf(const NodeStore& nodes, Slot slot) const override;
};

}  // namespace quadrille
