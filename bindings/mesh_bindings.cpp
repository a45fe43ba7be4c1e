// Meshes, models and lights. JavaScript has checked every number, and passes only live handles.
#include <emscripten/bind.h>

#include "mesh/figure.h"
#include "page.h"
#include "scene/node_space.h"

namespace quadrille {
namespace {

Figure& figureOf(uint32_t node) {
    return static_cast<Figure&>(*page().nodes.edit<Solid>(slotOf(node)).source);
}

std::vector<uint32_t> takeScratch(uint32_t words) {
    // A large mesh would otherwise stay there as well.
    std::vector<uint32_t> taken = std::exchange(page().scratch, {});
    taken.resize(words);
    taken.shrink_to_fit();
    return taken;
}

void putResults(Vector first, Vector second = {}) {
    page().results = {first[0], first[1], first[2], second[0], second[1], second[2]};
}

// In the order of web/meshes/orders.ts.
enum class MeshOrder : uint8_t {
    DepthAddress,
    CreateGeometry,  // from so many words of scratch memory
    DestroyGeometry,
    SetMesh,  // the geometry and the material
    SetCastsShadow,
    LightAddress,
    LoadRig,   // from so many words of scratch memory; these two return the address of its Playback
    ShareRig,  // with that node
    Play,      // the clip, fading for the seconds in `results`
    Report,
    Measure,  // in its own space
};

// One entry for all, since each function that Embind exports adds to the download.
uint32_t orderMeshes(uint32_t order, uint32_t node, uint32_t first, uint32_t second) {
    NodeStore& nodes = page().nodes;
    const Slot slot = slotOf(node);
    switch (static_cast<MeshOrder>(order)) {
        case MeshOrder::DepthAddress:
            return addressOf(&nodes.editDepth(slot));
        case MeshOrder::CreateGeometry:
            return page().materials.add({takeScratch(first)}).bits;
        case MeshOrder::DestroyGeometry:
            page().materials.destroy(Handle<MeshGeometry>{first});
            break;
        case MeshOrder::SetMesh:
            nodes.edit<Solid>(slot).geometry = {first};
            nodes.data<Solid>(slot).material = {second};
            break;
        case MeshOrder::SetCastsShadow:
            nodes.edit<Solid>(slot).castsShadow = first != 0;
            break;
        case MeshOrder::LightAddress:
            return addressOf(&nodes.edit<Light>(slot));
        case MeshOrder::LoadRig:
        case MeshOrder::ShareRig:
            nodes.edit<Solid>(slot).source =
                std::make_shared<Figure>(static_cast<MeshOrder>(order) == MeshOrder::LoadRig
                                             ? std::make_shared<Rig>(takeScratch(first))
                                             : figureOf(first).rig);
            nodes.setEachFrame(slot, true);
            return addressOf(&figureOf(node).playback);
        case MeshOrder::Play:
            figureOf(node).play(first, page().results[0]);
            break;
        case MeshOrder::Report:
            nodes.data<Solid>(slot).reports = true;
            break;
        case MeshOrder::Measure: {
            const auto [low, high] = boxOfInstances(page().stores(), slot, {});
            putResults(low, high);
            break;
        }
    }
    return 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(meshes) {
    emscripten::function("orderMeshes", &orderMeshes);
}

}  // namespace quadrille
