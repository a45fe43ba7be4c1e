// Primitives. Each has buffers and a draw of its own.
#pragma once

#include "assembler/steps.h"
#include "kinds/primitive/primitive.h"

namespace quadrille {

class PrimitiveAssembler final : public AssemblerOf<Primitive> {
public:
    PrimitiveAssembler() : AssemblerOf({.prepares = true}) {}

    void updateRenderData(NodeRun run, UpdateStep& step) override;
    bool prepare(std::span<const ShownNode>, const PrepareStep& step) override;
    void fillModel(Model& model, const LayerStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
};

}  // namespace quadrille
