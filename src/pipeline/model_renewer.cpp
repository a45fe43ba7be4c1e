#include "pipeline/model_renewer.h"

#include "scene/node_space.h"
#include "scene/placement.h"

namespace quadrille {

void ModelRenewer::renewInstances(Layer& layer) {
    const bool hasOnlyMoved = !(std::exchange(layer.journal.nodeChanges, 0) & ~dirty::kTransform);
    if (!hasOnlyMoved || !moveInstances(layer)) listInstances(layer);
}

// False if one of them is not the whole of its node, or has left its crowd by being mirrored.
bool ModelRenewer::moveInstances(Layer& layer) {
    const SlotPool<MeshGeometry>& geometries = step_.stores.materials.geometries();
    size_t at = 0;
    for (const Model& model : layer.batcher.scene().models.items()) {
        const auto* run = model.as<model::Meshes>();
        if (!run) continue;
        if (run->meshes.size() != run->nodes.size()) return false;
        for (std::span nodes = run->nodes; !nodes.empty();) {
            const MeshInstance& first = layer.meshes.instances[at];
            const MeshGeometry* geometry = geometries.find(first.geometry);
            if (!first.isWholeNode || !geometry ||
                !moveCrowd(nodes.first(first.crowdSize), &layer.meshes.places[at],
                           geometry->sphere(), first.isMirrored))
                return false;
            at += first.crowdSize;
            nodes = nodes.subspan(first.crowdSize);
        }
    }
    return true;
}

bool ModelRenewer::moveCrowd(std::span<const Slot> crowd, MeshPlace* place, glm::vec4 sphere,
                             bool isMirrored) {
    const NodeStore::Blocks blocks = nodes_.blocks();
    bool hasFlipped = false;
    for (auto next = crowd.begin(); next != crowd.end();) {
        const BranchId id = blocks[*next].parent[*next];
        const Branch& parent = nodes_.branch(id);
        const ParentSpace space(parent.world, parent.worldScaleZ);
        const Slot tilt = parent.forChildren().tilt;
        const glm::mat4 lift = tilts_.liftOf(tilt);
        const glm::mat4 around = times(lift, toMatrix(parent.world, parent.worldScaleZ));
        const float scale = largestScale(around);
        const float volume = glm::determinant(glm::mat3(around));
        // Then a child's own scale says all that its matrix would, for far less work.
        const bool isEven = std::abs(volume) > 0.999F * scale * scale * scale;

        for (; next != crowd.end(); ++next, ++place) {
            const Slot slot = *next;
            const NodeBlock& b = blocks[slot];
            if (b.parent[slot] != id) break;
            glm::mat4 world = space.place(b, slot);
            if (tilt != kNoSlot) world = times(lift, world);
            if (!isEven || isSkewed(b, slot)) {
                place->move(world, sphere, largestScale(world));
                hasFlipped |= mirrors(world) != isMirrored;
                continue;
            }
            const glm::vec3 own(b.scale[slot], b.scaleZ[slot]);
            const glm::vec3 size = glm::abs(own);
            place->move(world, sphere, scale * std::max({size.x, size.y, size.z}));
            hasFlipped |= (volume * own.x * own.y * own.z < 0) != isMirrored;
        }
    }
    return !hasFlipped;
}

void ModelRenewer::listInstances(Layer& layer) {
    const std::span models = layer.batcher.scene().models.items();
    MeshList& list = layer.meshes;
    list.instances.clear();
    list.places.clear();
    layer.meshLooks.clear();
    instanceEnds_.assign(1, 0);
    for (const Model& model : models) {
        const auto* run = model.as<model::Meshes>();
        if (!run) continue;
        for (const Slot slot : run->nodes) {
            nodes_.block(slot).kind[slot]->addInstances(step_.stores, slot,
                                                        tilts_.worldOf(slot, model.tilt), list);
        }
        instanceEnds_.push_back(list.instances.size());
    }
    // Only now do the instances stay where they are.
    for (size_t i = 0, done = 0; done + 1 < instanceEnds_.size(); ++i) {
        auto* run = models[i].as<model::Meshes>();
        if (!run) continue;
        const size_t first = instanceEnds_[done++];
        const size_t count = instanceEnds_[done] - first;
        run->meshes = list.all().part(first, count);
        MeshInstance* leader = nullptr;
        for (MeshInstance& mesh : std::span(list.instances).subspan(first, count)) {
            if (leader && mesh.isLike(*leader)) {
                ++leader->crowdSize;
                continue;
            }
            leader = &mesh;
            const Layer::MeshLook look{mesh.material, mesh.image, models[i].mask};
            if (layer.meshLooks.empty() || layer.meshLooks.back() != look)
                layer.meshLooks.push_back(look);
        }
    }
}

void ModelRenewer::renewModels(Layer& layer, Surface& surface) {
    for (const auto& [material, image, mask] : layer.meshLooks) {
        noteMaterial(layer, material, mask, surface);
        if (image) surface.sampled.push_back({image, mask});
    }
    for (Model& model : layer.batcher.scene().models.items()) {
        for (const gfx::ImageId image : model.state.images())
            surface.sampled.push_back({image, model.mask});
        noteMaterial(layer, model.state.material, model.mask, surface);
        if (model.hasRecords() || model.as<model::LeaveGroup>()) continue;

        renewPose(model);
        surface.hasCustomDraws |= model.as<model::Custom>() != nullptr;
        if (model.as<model::EnterClip>()) {
            renewClip(model);
        } else if (model.as<model::EnterPicture>()) {
            renewPicture(layer, model, surface);
        } else if (model.as<model::Slice>()) {
            renewSlice(model);
        } else {
            askKind(model);
        }
    }
}

void ModelRenewer::renewPose(Model& model) {
    const Slot slot = model.subject;
    model.pose = {
        .transform = layerTransform(nodes_, slot),
        .scaleZ = nodes_.parentBranch(slot).worldScaleZ * nodes_.block(slot).scaleZ[slot],
        .color = std::bit_cast<glm::vec4>(unpackBytes(worldColor(nodes_, slot))),
    };
    if (step_.records.roundsPixels) model.pose.transform[2] += roundingOf(nodes_, slot);
    if (model.tilt != kNoSlot) model.pose.lift = tilts_.liftOf(model.tilt);
}

void ModelRenewer::noteMaterial(Layer& layer, MaterialId id, uint32_t mask, Surface& surface) {
    const Material* material = step_.stores.materials.find(id);
    if (!material) return;
    if (material->revision > layer.materialRevision)
        layer.batcher.scene().changedAt = layers_.now();
    for (const gfx::ImageId image : material->images) {
        if (step_.device.images().find(image)) surface.sampled.push_back({image, mask});
    }
}

// The lengths of filters are in the parent's space, so that a shadow does not turn with its node.
void ModelRenewer::renewPicture(Layer& layer, Model& model, Surface& surface) {
    const BranchId id = nodes_.block(model.subject).branch[model.subject];
    const Branch& branch = nodes_.branch(id);
    const Isolation& isolation = branch.isolation;
    // A scene's own transform is the view's.
    const bool isScene = branch.role == Role::Scene;
    model.what = model::EnterPicture{
        .filters = isolation.filters,
        .opacity = isolation.opacity,
        .fillsView = isScene,
        .hasMask = isolation.mask != kNoBranch,
        .masksByLuminance = isolation.masksByLuminance,
        .ownTransform = isScene ? branch.world : model.pose.transform,
        .key = id,
        .revision = isolation.revision,
    };
    model.pose.transform = nodes_.parentBranch(model.subject).world;
    for (const MaterialId filter : isolation.filters)
        noteMaterial(layer, filter, UINT32_MAX, surface);
}

void ModelRenewer::renewClip(Model& model) {
    using enum model::EnterClip::Shape;
    const Clip& clip = nodes_.data<Clip>(model.subject);
    model.what = model::EnterClip{clip.stencil ? Stencil
                                  : clip.rect  ? Rect
                                               : None,
                                  clip.inverted, static_cast<float>(clip.radius),
                                  clip.alphaThreshold, clip.rect.value_or(Box{})};
}

void ModelRenewer::renewSlice(Model& model) {
    Layer& batch = *layers_.find(nodes_.block(model.subject).branch[model.subject]);
    model.pose.transform = concatenate(model.pose.transform, recordsToLayer(nodes_, batch.id));
    auto& slice = *model.as<model::Slice>();
    slice.scene = &batch.batcher.scene();
    std::tie(slice.first, slice.end) = batch.batcher.sliceAt(slice.globalZ);
}

void ModelRenewer::askKind(Model& model) {
    nodes_.block(model.subject).kind[model.subject]->fillModel(model, step_);
}

}  // namespace quadrille
