#include "pipeline/picker.h"

#include "scene/hit_test.h"

namespace quadrille {

bool Picker::search(Layer& scene) {
    meshHits.clear();
    const Placement space{view.sceneToWorld, view.sceneToLens, view.isFlat};
    const std::span models = scene.batcher.scene().items();
    for (size_t i = models.size(); i-- > 0;) {
        const Model& model = models[i];
        if (model.type != ModelType::Batch) {
            if (search(scene, model, space)) return true;
            continue;
        }
        Layer& batch = *layers.find(stores.nodes.block(model.subject).branch[model.subject]);
        const Placement inner = space.within(model);
        for (uint32_t k = model.innerEnd; k-- > model.innerFirst;) {
            if (search(batch, model.inner->items()[k], inner)) return true;
        }
    }
    return offerMeshes();
}

bool Picker::search(Layer& layer, const Model& model, const Placement& space) {
    if (model.type != ModelType::Meshes && offerMeshes()) return true;
    if (!(model.mask & view.mask)) return false;
    if (model.type == ModelType::Cells) return searchCells(layer, model, space);
    if (model.type == ModelType::Meshes) gatherMeshes(model, space);
    return (model.type == ModelType::ViewFill || model.type == ModelType::Primitive) &&
           isUnderPoint(model.subject) && filter.accepts(model.subject);
}

bool Picker::isUnderPoint(Slot slot) const {
    const WorldTransform world = worlds.of(stores.nodes, slot);
    return covers(stores, slot, pointInNode(world, camera, view.targetSize, point));
}

bool Picker::searchCells(Layer& layer, const Model& model, const Placement& space) {
    const CellTable& table = layer.batcher.cells();
    size_t number = 0;
    while (&table.pages[number]->source() != model.cells) ++number;
    MeshBuffer& page = *table.pages[number];
    const PageCells cells{
        stores.nodes, *model.cells, {&table.occupants[number * kQuadsPerPage], page.usedCells()}};
    const float* tilts = model.state.hasTilts ? model.cells->clipOf : nullptr;

    Slot decided = kNoSlot;
    for (uint32_t end = model.endCell, first = 0; end > model.firstCell; end = first) {
        // A run of cells with one tilt.
        first = tilts ? end - 1 : model.firstCell;
        while (first > model.firstCell && tilts[first - 1] == tilts[first]) --first;
        const auto tilt = tilts ? static_cast<uint32_t>(tilts[first]) : 0;
        const glm::dvec2 at =
            space.isFlat && tilt == 0
                ? pointInPlane(concatenate(view.worldToPixels, space.toWorld), point)
                : pointInPlane(view.lens.toTarget * space.toLens * layer.depth.lift(tilt), point);

        for (uint32_t cell = end;
             (cell = page.finder.findLast(cells, at, first, cell)) != kNoCell;) {
            const Slot slot = cells.occupants[cell];
            if (slot == decided || slot == kHole) continue;
            if (cells.isQuad(cell)) {
                const glm::dvec2 unit = pointInPlane(cells.placementOf(cell), at);
                if (glm::floor(unit + 1e-9) != glm::dvec2(0)) continue;
            }
            decided = slot;
            if ((cells.isQuad(cell) || isUnderPoint(slot)) && filter.accepts(slot)) return true;
        }
    }
    return false;
}

void Picker::gatherMeshes(const Model& model, const Placement& space) {
    const glm::mat4 toRay = toMatrix(translation(-point)) * view.lens.toTarget;
    // The ray is where the planes of its first two rows meet.
    const glm::mat4 planes = glm::transpose(toRay);
    const float scale = largestScale(space.toLens);
    for (uint32_t i = model.innerFirst; i < model.innerEnd; ++i) {
        const MeshInstance& part = (*model.instances)[i];
        const glm::vec4 sphere = part.sphereIn(space.toLens, scale);
        const auto reaches = [&](glm::vec4 plane) {
            return std::abs(glm::dot(plane, {xyz(sphere), 1})) <=
                   sphere.w * glm::length(xyz(plane));
        };
        if (!reaches(planes[0]) || !reaches(planes[1]) || !stores.materials.find(part.material))
            continue;
        const glm::mat4 world = part.worldIn(space.toLens, view.lens.axes);
        const Assembler& kind = *stores.nodes.block(part.subject).kind[part.subject];
        if (const auto depth = kind.hitDepth(stores.materials, part, toRay * world, mirrors(world)))
            meshHits.push_back({*depth, part.subject});
    }
}

bool Picker::offerMeshes() {
    std::ranges::sort(meshHits, std::greater{},
                      [](const MeshHit& hit) { return std::pair(hit.depth, hit.slot); });
    for (; !meshHits.empty(); meshHits.pop_back()) {
        if (filter.accepts(meshHits.back().slot)) return true;
    }
    return false;
}

}  // namespace quadrille
