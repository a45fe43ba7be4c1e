// Meshes, billboards, models and lights. JavaScript checks each number, and passes live handles.
#include <emscripten/bind.h>

#include "kinds/mesh/mesh_assembler.h"
#include "page.h"

namespace quadrille {
namespace {

Figure& figureOf(uint32_t node) {
    return *page().nodes.edit<Solid>(slotOf(node)).figure;
}

std::vector<uint32_t> takeScratch(uint32_t words) {
    // A large mesh would otherwise stay there as well.
    std::vector<uint32_t> taken = std::exchange(page().scratch, {});
    taken.resize(words);
    taken.shrink_to_fit();
    return taken;
}

// From the first `words` of the scratch memory. Returns its handle.
uint32_t createGeometry(uint32_t words) {
    return page().materials.add({takeScratch(words)}).bits;
}

void destroyGeometry(uint32_t geometry) {
    page().materials.destroy(Handle<MeshGeometry>{geometry});
}

void setMesh(uint32_t node, uint32_t geometry, uint32_t material) {
    auto& solid = page().nodes.edit<Solid>(slotOf(node));
    solid.geometry = {geometry};
    solid.material = {material};
}

void setCastsShadow(uint32_t node, bool casts) {
    page().nodes.edit<Solid>(slotOf(node)).castsShadow = casts;
}

// Marks the light as changed, and returns the address at which JavaScript writes it.
uintptr_t editLight(uint32_t node) {
    return addressOf(&page().nodes.edit<Light>(slotOf(node)));
}

// Returns the address of the model's Playback.
uintptr_t attachRig(uint32_t node, std::shared_ptr<const Rig> rig) {
    Figure& figure = kind<MeshAssembler>().setRig(page().nodes, slotOf(node), std::move(rig));
    return addressOf(&figure.playback);
}

// From the first `words` of the scratch memory.
uintptr_t loadRig(uint32_t node, uint32_t words) {
    return attachRig(node, std::make_shared<Rig>(takeScratch(words)));
}

uintptr_t shareRig(uint32_t node, uint32_t original) {
    return attachRig(node, figureOf(original).rig);
}

void playModel(uint32_t node, uint32_t clip, double fadeSeconds) {
    figureOf(node).play(clip, fadeSeconds);
}

void reportModelEvents(uint32_t node) {
    page().nodes.data<Solid>(slotOf(node)).reports = true;
}

// Leaves in `results` the low and high corners of its box, in its own space.
void measureMesh(uint32_t node) {
    const auto [low, high] =
        kind<MeshAssembler>().measure(page().stores(), slotOf(node), glm::mat4(1));
    page().results = {low[0], low[1], low[2], high[0], high[1], high[2]};
}

}  // namespace

EMSCRIPTEN_BINDINGS(mesh) {
    using namespace emscripten;
    enum_<Light::Type>("LightType")
        .value("ambient", Light::Ambient)
        .value("directional", Light::Directional)
        .value("point", Light::Point)
        .value("spot", Light::Spot);
    enum_<MeshLook::Shading>("Shading")
        .value("lit", MeshLook::Lit)
        .value("unlit", MeshLook::Unlit)
        .value("shadow", MeshLook::ShadowOnly);
    enum_<MeshLook::Alpha>("AlphaMode")
        .value("opaque", MeshLook::Opaque)
        .value("mask", MeshLook::Mask)
        .value("blend", MeshLook::Blend);
    constant("GEOMETRY_HEADER_WORDS", sizeof(MeshGeometry::Header) / sizeof(uint32_t));
    constant("GEOMETRY_VERTEX_WORDS", MeshGeometry::kVertexWords);
    constant("PLAYBACK_time", offsetof(Figure::Playback, time) / sizeof(double));
    constant("PLAYBACK_speed", offsetof(Figure::Playback, speed) / sizeof(double));
    constant("PLAYBACK_loops", offsetof(Figure::Playback, loops) / sizeof(double));
    constant("PLAYBACK_isPlaying", offsetof(Figure::Playback, isPlaying) / sizeof(double));

    function("makeMesh", &makeKind<MeshAssembler>);
    function("makeBillboard", &makeKind<BillboardAssembler>);
    function("makeLight", &makeKind<LightAssembler>);
    function("createGeometry", &createGeometry);
    function("destroyGeometry", &destroyGeometry);
    function("setMesh", &setMesh);
    function("setCastsShadow", &setCastsShadow);
    function("editLight", &editLight);
    function("loadRig", &loadRig);
    function("shareRig", &shareRig);
    function("playModel", &playModel);
    function("reportModelEvents", &reportModelEvents);
    function("measureMesh", &measureMesh);
}

}  // namespace quadrille
