#include "pipeline/picker.h"

#include <ranges>

#include "scene/hit_test.h"

namespace quadrille {

bool Picker::search(const RenderScene& scene) {
    meshHits.clear();
    const Placement space{view.sceneToWorld, view.sceneToLens, view.isFlat};
    for (const Model& model : std::views::reverse(scene.models.items())) {
        const auto* slice = model.as<model::Slice>();
        if (!slice) {
            if (search(model, space)) return true;
            continue;
        }
        const Placement inner = space.within(model);
        for (uint32_t k = slice->end; k-- > slice->first;) {
            if (search(slice->scene->models.items()[k], inner)) return true;
        }
    }
    return offerMeshes();
}

bool Picker::search(const Model& model, const Placement& space) {
    if (!model.as<model::Meshes>() && offerMeshes()) return true;
    if (!(model.mask & view.mask)) return false;
    if (model.fillsView() || model.as<model::Primitive>())
        return isUnderPoint(model.subject) && filter.accepts(model.subject);
    if (const auto* own = model.as<model::OwnFormat>()) return searchSpan(*own->span, space);
    if (model.as<model::Meshes>()) gatherMeshes(model, space);
    const auto* entries = model.as<model::Entries>();
    return entries &&
           std::ranges::any_of(std::views::reverse(entries->scene->spansOf(*entries)),
                               [&](EntrySpan* span) { return searchSpan(*span, space); });
}

bool Picker::isUnderPoint(Slot slot) const {
    const WorldTransform world = worlds.of(stores.nodes, slot);
    const auto toNode = [&](glm::dvec2 at) {
        return pointInNode(world, camera, view.targetSize, at);
    };
    return covers(stores, slot, probeAt(point, toNode));
}

bool Picker::searchSpan(EntrySpan& span, const Placement& space) {
    auto& segment = static_cast<Segment&>(span);
    const SpanEntries entries{stores.nodes, records, span};
    const RecordTables& tables = records.tables;
    const auto tiltOf = [&](uint32_t index) { return tables.scopeOf(entries[index]); };
    const bool hasTilts = segment.state.hasTilts;

    Slot decided = kNoSlot;
    for (uint32_t end = span.range.count, first = 0; end > 0; end = first) {
        // A run of entries with one tilt.
        first = hasTilts ? end - 1 : 0;
        while (first > 0 && tiltOf(first - 1) == tiltOf(first)) --first;
        const uint32_t tilt = hasTilts ? tiltOf(first) : 0;
        const glm::mat4 lift = tilt == 0 ? glm::mat4(1) : simd::load<glm::mat4>(&tables.data[tilt]);
        const auto toRecords = [&](glm::dvec2 at) {
            return space.isFlat && tilt == 0
                       ? pointInPlane(concatenate(view.worldToPixels, space.toWorld), at)
                       : pointInPlane(view.lens->toTarget * space.toLens * lift, at);
        };
        const glm::dvec2 at = toRecords(point);
        Box area{at, at};
        if (const double reach = segment.state.reach; reach > 0) {
            const glm::dmat2 pixel = probeAt(point, toRecords).pixel;
            area = area.grown((glm::abs(pixel[0]) + glm::abs(pixel[1])) * reach);
        }

        // Only quads are sure to be picked within their records, and bounds leave out what is
        // clipped.
        const bool hasBounds = span.boundsRevision == span.revision && !span.hasClips &&
                               !hasTilts && span.quads == span.range.count;
        if (hasBounds && (span.bounds & area).containsNothing()) return false;

        for (uint32_t index = end; (index = segment.finder.findLast(entries, area, first, index)) !=
                                   EntryFinder::kNone;) {
            const Slot slot = entries.ownerOf(index);
            if (slot == decided) continue;
            const bool isRectangle = entries.isRectangle(index);
            if (isRectangle) {
                const glm::dvec2 unit = pointInPlane(entries.placementOf(index), at);
                if (glm::floor(unit + 1e-9) != glm::dvec2(0)) continue;
            }
            decided = slot;
            if ((isRectangle || isUnderPoint(slot)) && filter.accepts(slot)) return true;
        }
    }
    return false;
}

void Picker::gatherMeshes(const Model& model, const Placement& space) {
    const glm::mat4 toRay = toMatrix(translation(-point)) * view.lens->toTarget;
    // The ray is where the planes of its first two rows meet.
    const glm::mat4 planes = glm::transpose(toRay);
    const float scale = largestScale(space.toLens);
    const auto& [instances, places] = model.as<model::Meshes>()->meshes;
    for (size_t i = 0; i < instances.size(); ++i) {
        const MeshInstance& part = instances[i];
        const glm::vec4 sphere = places[i].sphereIn(space.toLens, scale);
        const auto reaches = [&](glm::vec4 plane) {
            return std::abs(glm::dot(plane, {xyz(sphere), 1})) <=
                   sphere.w * glm::length(xyz(plane));
        };
        if (!reaches(planes[0]) || !reaches(planes[1]) || !stores.materials.find(part.material))
            continue;
        const glm::mat4 world = part.worldIn(places[i], space.toLens, view.lens->axes);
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
