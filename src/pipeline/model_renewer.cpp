#include "pipeline/model_renewer.h"

namespace quadrille {

void ModelRenewer::renewModels(Layer& layer, Surface& surface) {
    for (Model& model : layer.batcher.scene().items()) {
        for (const gfx::ImageId image : model.state.images())
            surface.sampled.push_back({image, model.mask});
        noteMaterial(layer, model.state.material, model.mask, surface);
        if (model.instances) {
            noteMeshes(layer, model, surface);
            askKind(layer, model);
        }
        if (model.cells || model.instances || model.type == ModelType::LeaveGroup) continue;

        const Slot slot = model.subject;
        const NodeBlock& b = nodes_.block(slot);
        model.transform = layerTransform(nodes_, slot);
        model.scaleZ = nodes_.branch(b.parent[slot]).worldScaleZ * b.scaleZ[slot];
        model.color = std::bit_cast<glm::vec4>(unpackBytes(b.color[slot]));
        surface.hasCustomDraws |= model.type == ModelType::Custom;
        if (model.type == ModelType::EnterClip) {
            renewClip(model);
        } else if (model.type == ModelType::EnterFilters) {
            renewFilters(layer, model, surface);
        } else if (model.type == ModelType::Batch) {
            Layer& batch = *layers_.find(b.branch[slot]);
            model.transform = concatenate(model.transform, cellsToLayer(nodes_, batch.id));
            model.inner = &batch.batcher.scene();
            model.innerFirst = batch.sliceStarts[model.slice];
            model.innerEnd = batch.sliceStarts[model.slice + 1];
        } else {
            askKind(layer, model);
        }
    }
}

void ModelRenewer::noteMeshes(Layer& layer, const Model& model, Surface& surface) {
    const MeshInstance none;
    const MeshInstance* last = &none;
    for (uint32_t i = model.innerFirst; i < model.innerEnd; ++i) {
        const MeshInstance& mesh = (*model.instances)[i];
        if (mesh.material != last->material)
            noteMaterial(layer, mesh.material, model.mask, surface);
        if (mesh.image && mesh.image != last->image)
            surface.sampled.push_back({mesh.image, model.mask});
        last = &mesh;
    }
}

void ModelRenewer::noteMaterial(Layer& layer, MaterialId id, uint32_t mask, Surface& surface) {
    const Material* material = stores_.materials.find(id);
    if (!material) return;
    if (material->revision > layer.materialRevision) layer.changedAt = layers_.now();
    for (const gfx::ImageId image : material->images) {
        if (device_.images().find(image)) surface.sampled.push_back({image, mask});
    }
}

// Their lengths are in the parent's space, so that a shadow does not turn with its node.
void ModelRenewer::renewFilters(Layer& layer, Model& model, Surface& surface) {
    const NodeBlock& b = nodes_.block(model.subject);
    const Branch& branch = nodes_.branch(b.branch[model.subject]);
    model.transform = nodes_.branch(b.parent[model.subject]).world;
    model.color = glm::vec4(branch.filterOpacity);
    model.filters = branch.filters;
    model.filtersView = branch.role == Role::Scene;
    for (const MaterialId id : model.filters) noteMaterial(layer, id, UINT32_MAX, surface);
}

void ModelRenewer::renewClip(Model& model) {
    using Type = ClipShape::Type;
    const Clip& clip = nodes_.data<Clip>(model.subject);
    const Type type = clip.stencil ? Type::Stencil : clip.rect ? Type::Rect : Type::None;
    model.clip = {type, clip.inverted, static_cast<float>(clip.radius), clip.alphaThreshold};
    model.bounds = clip.rect.value_or(Box{});
    model.inner = nullptr;
}

void ModelRenewer::askKind(Layer& layer, Model& model) {
    Assembler* kind = nodes_.block(model.subject).kind[model.subject];
    kind->fillModel(model, {stores_, device_, layer.partOf(kind).state});
}

}  // namespace quadrille
