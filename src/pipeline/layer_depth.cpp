#include "pipeline/layer_depth.h"

#include "scene/node_math.h"
#include "scene/node_space.h"

namespace quadrille {

void LayerDepth::clear() {
    tilts_.assign(1, {kNoSlot, 0});
}

uint32_t LayerDepth::addTilt(Slot node, uint32_t outer) {
    tilts_.push_back({node, outer});
    return static_cast<uint32_t>(tilts_.size() - 1);
}

uint32_t LayerDepth::addMeshes(std::span<const Slot> nodes) {
    meshes_.insert(meshes_.end(), nodes.begin(), nodes.end());
    return static_cast<uint32_t>(meshes_.size() - nodes.size());
}

glm::mat4 LayerDepth::worldOf(const NodeStore& nodes, Slot node, uint32_t tilt) const {
    if (tilts_[tilt].node == node) tilt = tilts_[tilt].outer;
    const NodeBlock& b = nodes.block(node);
    const Branch& parent = nodes.branch(b.parent[node]);
    const glm::mat4 world = localMatrix(b, node, parent.world, parent.worldScaleZ);
    return tilt == 0 ? world : lifts_[tilt] * world;
}

void LayerDepth::refresh(const Stores& stores, RenderScene& scene) {
    if (tilts_.size() == 1 && meshes_.empty()) return;
    const NodeStore& nodes = stores.nodes;
    lifts_.resize(tilts_.size(), glm::mat4(1));
    for (uint32_t i = 1; i < tilts_.size(); ++i) {
        const Slot node = tilts_[i].node;
        const NodeBlock& b = nodes.block(node);
        const Branch& parent = nodes.branch(b.parent[node]);
        const Affine unflatten = invert(layerTransform(nodes, node)).value_or(Affine(0.0));
        const float scaleZ = parent.worldScaleZ * b.scaleZ[node];
        lifts_[i] = worldOf(nodes, node, i) * toMatrix(unflatten, scaleZ == 0 ? 0 : 1 / scaleZ);
    }
    const auto floats = static_cast<uint32_t>(16 * lifts_.size());
    const uint32_t rows = floats / gfx::DataTexture::kFloatsPerRow + 1;
    if (rows > rows_) table_.resize(rows_ = std::bit_ceil(rows));
    std::memcpy(table_.edit(0, floats), lifts_.data(), sizeof(float) * floats);

    instances_.clear();
    for (Model& model : scene.items()) {
        model.tilts = &table_;
        model.lift = model.tilt > 0 ? &lifts_[model.tilt] : nullptr;
        if (model.type != ModelType::Meshes) continue;
        model.instances = &instances_;
        model.innerFirst = static_cast<uint32_t>(instances_.size());
        for (uint32_t i = model.firstCell; i < model.endCell; ++i) {
            const Slot slot = meshes_[i];
            nodes.block(slot).kind[slot]->addInstances(
                stores, slot, worldOf(nodes, slot, model.tilt), instances_);
        }
        model.innerEnd = static_cast<uint32_t>(instances_.size());
    }
}

}  // namespace quadrille
