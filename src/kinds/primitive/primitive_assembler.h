// Primitives. Each has buffers and a draw of its own.
#pragma once

#include "assembler/steps.h"
#include "kinds/primitive/primitive.h"

namespace quadrille {

class PrimitiveAssembler final : public AssemblerOf<Primitive> {
public:
    void updateRenderData(NodeRun run, UpdateStep& step) override;
    void fillModel(Model& model, const ModelStep& step) override;
    Box bounds(const Stores& stores, Slot slot) const override;
    Box worldInk(const Stores& stores, Slot slot, const WorldTransform& world) const override;
};

}  // namespace quadrille
