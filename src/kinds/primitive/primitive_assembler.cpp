#include "kinds/primitive/primitive_assembler.h"

#include <embedded_shaders.h>

#include "assembler/update_step.h"
#include "kinds/primitive/primitive_buffer.h"

namespace quadrille {
namespace {

// A layer's primitives take these in draw order, on every frame.
struct PrimitiveBuffers final : LayerState {
    RecyclePool<std::unique_ptr<PrimitiveBuffer>> pool;
};

const Effect& primitiveEffect() {
    static const Effect effect{{{shaders::primitive_vert, shaders::primitive_frag}}};
    return effect;
}

}  // namespace

void PrimitiveAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    step.drawAll(run, Geometry::Primitive);
}

bool PrimitiveAssembler::prepare(std::span<const ShownNode>, const PrepareStep& step) {
    step.state<PrimitiveBuffers>().pool.reset();
    return false;
}

void PrimitiveAssembler::fillModel(Model& model, const LayerStep& step) {
    const auto& primitive = step.stores.nodes.data<Primitive>(model.subject);
    std::unique_ptr<PrimitiveBuffer>& buffer = step.state<PrimitiveBuffers>().pool.add();
    if (!buffer) buffer = std::make_unique<PrimitiveBuffer>(step.device);
    model.state.effect = &primitiveEffect();
    model.input = buffer->prepare(primitive);
    model.bounds = primitive.bounds;
    model.pointSize = primitive.pointSize;
}

Box PrimitiveAssembler::bounds(const Stores& stores, Slot slot) const {
    return stores.nodes.data<Primitive>(slot).bounds;
}

}  // namespace quadrille
