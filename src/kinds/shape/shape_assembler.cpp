#include "kinds/shape/shape_assembler.h"

#include "assembler/update_step.h"

namespace quadrille {

void OutlineAssembler::clear(NodeStore& nodes, Slot slot) {
    nodes.editRenderData(slot).clear();
    nodes.edit<Shape>(slot) = {};
}

void OutlineAssembler::start(NodeStore& nodes, Slot slot) {
    nodes.editRenderData(slot).hasEdges = true;
    ensureData(nodes, slot);
}

void OutlineAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    for (Slot slot = run.first; slot < run.end; ++slot) {
        RenderData& data = step.stores.nodes.editRenderData(slot);
        const std::optional<Box> place = placeOf(step.stores.nodes, slot);
        data.fillsView = !place;
        step.drawTriangles(run.block, slot, place.value_or(data.unitSquare()));
    }
}

bool ShapeAssembler::prepare(std::span<const ShownNode> shapes, const PrepareStep& step) {
    const NodeStore& nodes = step.stores.nodes;
    for (const ShownNode& shape : shapes) {
        const NodeBlock& b = nodes.block(shape.slot);
        const glm::dvec2 own = glm::abs(b.scale[shape.slot]);
        const double needed = step.scale * largestScale(nodes.branch(b.parent[shape.slot]).world) *
                              std::max(own.x, own.y);
        if (!(needed > dataAt(b.kindData[shape.slot]).detail)) continue;
        refiner_.refineShape(shape.slot, needed);
        step.update.redraw(shape.slot);
    }
    return false;
}

Box ShapeAssembler::bounds(const Stores& stores, Slot slot) const {
    return stores.nodes.renderData(slot).bounds;
}

std::optional<Box> ShapeAssembler::placeOf(const NodeStore& nodes, Slot slot) const {
    return nodes.renderData(slot).unitSquare();
}

Box FillAssembler::bounds(const Stores& stores, Slot slot) const {
    // The size may be negative, and a transform puts the corners in order.
    return placeOf(stores.nodes, slot) ? Box{{0, 0}, {1, 1}}.transformed(scaleAndMove(
                                             stores.nodes.block(slot).size[slot], {0, 0}))
                                       : Box{};
}

bool FillAssembler::hit(const Stores& stores, Slot slot, glm::dvec2 point) const {
    return !placeOf(stores.nodes, slot) || bounds(stores, slot).contains({point, point});
}

std::optional<Box> FillAssembler::placeOf(const NodeStore& nodes, Slot slot) const {
    const glm::dvec2 size = nodes.block(slot).size[slot];
    if (std::isnan(size.x + size.y)) return std::nullopt;
    return Box{{0, 0}, size};
}

}  // namespace quadrille
