#include "kinds/primitive/primitive_assembler.h"

#include <embedded_shaders.h>

#include "assembler/update_step.h"
#include "kinds/primitive/primitive_buffer.h"

namespace quadrille {
namespace {

const Effect& primitiveEffect() {
    static const Effect effect{{{shaders::primitive_vert, shaders::primitive_frag}}};
    return effect;
}

}  // namespace

void PrimitiveAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    step.drawAll(run, Geometry::Primitive);
}

void PrimitiveAssembler::fillModel(Model& model, const ModelStep& step) {
    const auto& primitive = step.stores.nodes.data<Primitive>(model.subject);
    auto& buffer = step.records.stateOf<PrimitiveBuffer>(model.subject, step.device);
    model.state.effect = &primitiveEffect();
    model.pose.transform = concatenate(model.pose.transform, translation(primitive.origin));
    model.what = model::Primitive{buffer.prepare(primitive), primitive.bounds, primitive.pointSize};
}

Box PrimitiveAssembler::bounds(const Stores& stores, Slot slot) const {
    const auto& primitive = stores.nodes.data<Primitive>(slot);
    return primitive.bounds.transformed(translation(primitive.origin));
}

Box PrimitiveAssembler::worldInk(const Stores& stores, Slot slot,
                                 const WorldTransform& world) const {
    const auto& primitive = stores.nodes.data<Primitive>(slot);
    const double reach = primitive.topology == Topology::Points ? primitive.pointSize / 2 : 0;
    return worldBounds(stores, slot, world).grown(glm::dvec2(reach));
}

}  // namespace quadrille
