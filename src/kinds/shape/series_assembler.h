// Polylines and Points, and the hidden nodes that draw their blocks.
#pragma once

#include "assembler/steps.h"
#include "kinds/shape/series_cropper.h"

namespace quadrille {

struct SeriesBlock {
    Slot owner = kNoSlot;
    uint32_t index = 0;
    std::optional<Box> window;  // if it is too large for floats, the part of it that has marks
};

class SeriesBlockAssembler final : public AssemblerOf<SeriesBlock> {
public:
    SeriesBlockAssembler() : AssemblerOf({.prepares = Prepares::ForView, .drawsForParent = true}) {}

    void updateRenderData(NodeRun run, UpdateStep& step) override;
    bool prepare(std::span<const ShownNode> blocks, const PrepareStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    Box worldInk(const Stores& stores, Slot slot, const WorldTransform& world) const override;
    bool hit(const Stores& stores, Slot slot, const Probe& probe) const override;
    bool meets(const Stores& stores, Slot slot, const Marquee& marquee) const override;

private:
    MarkWriter writer_;
    SeriesCropper cropper_;
};

class SeriesAssembler final : public AssemblerOf<Series> {
public:
    SeriesAssembler() : AssemblerOf({.prepares = Prepares::ForView}) {}

    // Makes sure of hidden nodes for so many points. False if the page has no room for them.
    bool reserve(NodeStore& nodes, Slot slot, size_t count);
    // After a change to points [first, end), or to their number, once their positions are
    // measured. With none it takes only a change of style.
    static void refresh(NodeStore& nodes, Slot slot, size_t first, size_t end);
    // For a point of the node's space.
    static std::optional<uint32_t> indexAt(const NodeStore& nodes, Slot slot, glm::dvec2 point);

    bool prepare(std::span<const ShownNode> all, const PrepareStep& step) override;

private:
    Assembler groups_{{.drawsForParent = true}};
    SeriesBlockAssembler blocks_;
};

}  // namespace quadrille
