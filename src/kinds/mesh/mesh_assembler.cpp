#include "kinds/mesh/mesh_assembler.h"

#include "assembler/update_step.h"
#include "kinds/mesh/mesh_renderer.h"
#include "queue/render_command.h"
#include "scene/hit_test.h"
#include "scene/node_space.h"

namespace quadrille {
namespace {

simd::F32x4 colorOf(const Stores& stores, Slot slot) {
    return unpackBytes(worldColor(stores.nodes, slot));
}

// Gives an instance what all the parts of its node share.
void setShared(MeshInstance& part, const Stores& stores, Slot slot, const Solid& solid) {
    const NodeBlock& b = stores.nodes.block(slot);
    // The blend mode of an isolated node is for its picture.
    part.blend = stores.nodes.branchOf(slot).isolation.isOn ? BlendMode::Normal : b.blend[slot];
    part.castsShadow = solid.castsShadow;
    part.subject = slot;
    if (const SpriteFrame* frame = stores.frames.find(b.frame[slot])) {
        const auto size = glm::vec2(stores.frames.images().find(frame->image)->size);
        const glm::vec4 texel = 1.0F / glm::vec4(size, size);
        const glm::dvec2 corner = frame->layout.origin + frame->offset;
        part.image = frame->image;
        part.source = frame->untrimmed * texel;
        part.frame = glm::vec4(corner, corner + frame->layout.storedSize()) * texel;
    }
}

// For a node that is one instance, of its own geometry and material.
MeshInstance& addSole(MeshList& meshes, const Stores& stores, Slot slot, const Solid& solid,
                      const glm::mat4& world, glm::vec4 sphere) {
    MeshInstance& sole = meshes.add(world, sphere, colorOf(stores, slot));
    setShared(sole, stores, slot, solid);
    sole.geometry = solid.geometry;
    sole.material = solid.material;
    return sole;
}

// Skinned as the shader does it, before the part's own matrix. Morph targets are left at rest.
glm::vec4 posedVertex(const MeshGeometry& geometry, const MeshInstance& part, size_t index) {
    const uint32_t* vertex = &geometry.body()[index * MeshGeometry::kVertexWords];
    const glm::vec4 point(simd::load<glm::vec3>(vertex), 1);
    if (!part.isSkinned) return point;
    const std::span joints = part.pose.subspan((geometry.header().targetCount + 3) / 4);
    const auto bones = simd::load<std::array<uint16_t, 8>>(vertex + 12);
    glm::vec4 skinned(0);
    for (size_t k = 0; k < 4; ++k) {
        const glm::vec4* rows = &joints[size_t{3} * bones[k]];
        const glm::mat4 transposed(rows[0], rows[1], rows[2], {0, 0, 0, 1});
        skinned += point * transposed * (static_cast<float>(bones[4 + k]) / 65535);
    }
    return skinned;
}

// Visits each vertex of a node that `world` places. `axes` are those of the lens that sees it.
template <class Visit>
void forEachVertex(const Stores& stores, Slot slot, const glm::mat4& world, const glm::mat4& axes,
                   Visit visit) {
    MeshList parts;
    stores.nodes.block(slot).kind[slot]->addInstances(stores, slot, world, parts);
    for (const MeshPlace* place = parts.places.data(); const MeshInstance& part : parts.instances) {
        const MeshGeometry& geometry = stores.materials.geometries()[part.geometry];
        const glm::mat4 placed = part.worldIn(*place++, glm::mat4(1), axes);
        for (size_t i = 0; i < geometry.header().vertexCount; ++i)
            visit(placed * posedVertex(geometry, part, i));
    }
}

std::unique_ptr<MeshDrawer> makeMeshRenderer(gfx::Device& device, const MaterialStore& materials,
                                             ProgramCache& programs, Backdrop& backdrop) {
    return std::make_unique<MeshRenderer>(device, materials, programs, backdrop);
}

}  // namespace

Figure& MeshAssembler::setRig(NodeStore& nodes, Slot slot, std::shared_ptr<const Rig> rig) {
    const auto figure = std::make_shared<Figure>(std::move(rig));
    nodes.edit<Solid>(slot).figure = figure;
    setMoving(nodes, slot, true);
    return *figure;
}

void MeshAssembler::advance(const AdvanceStep& step) {
    forEachMoving([&](Slot slot, const Solid& solid) {
        if (!step.owns(slot)) return;
        const uint32_t events = solid.figure->advance(step.secondsFor(slot));
        if (events != 0) step.stores.nodes.markDirty(slot, dirty::kPosition);
        if (events > animation_event::kFrame && solid.reports)
            step.events.push_back({slot, events});
    });
}

void MeshAssembler::updateRenderData(NodeRun run, UpdateStep& step) {
    // A mesh needs no frame, but a destroyed one is reported.
    for (Slot slot = run.first; slot < run.end; ++slot) step.findFrame(run.block, slot);
    step.drawAll(run, Geometry::Mesh);
}

void MeshAssembler::fillModel(Model& model, const ModelStep&) {
    model.as<model::Meshes>()->makeDrawer = makeMeshRenderer;
}

void MeshAssembler::addInstances(const Stores& stores, Slot slot, const glm::mat4& world,
                                 MeshList& meshes) const {
    const auto& solid = stores.nodes.data<Solid>(slot);
    const SlotPool<MeshGeometry>& geometries = stores.materials.geometries();
    if (solid.figure) {
        const size_t first = meshes.instances.size();
        solid.figure->addParts(world, colorOf(stores, slot), geometries, meshes);
        for (MeshInstance& part : std::span(meshes.instances).subspan(first))
            setShared(part, stores, slot, solid);
    } else if (const MeshGeometry* geometry = geometries.find(solid.geometry)) {
        addSole(meshes, stores, slot, solid, world, geometry->sphere()).isWholeNode = true;
    }
}

std::array<glm::vec3, 2> MeshAssembler::measure(const Stores& stores, Slot slot,
                                                const glm::mat4& world) const {
    glm::vec3 low(std::numeric_limits<float>::infinity());
    glm::vec3 high = -low;
    forEachVertex(stores, slot, world, glm::mat4(1), [&](glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    });
    return {low, high};
}

Box MeshAssembler::worldBounds(const Stores& stores, Slot slot, const WorldTransform& world) const {
    const auto [low, high] = measure(stores, slot, world.deep);
    return {glm::dvec2(low), glm::dvec2(high)};
}

double MeshAssembler::nearestDepth(const Stores& stores, Slot slot,
                                   const WorldTransform& world) const {
    const auto [low, high] = measure(stores, slot, world.deep);
    return low.z;
}

// It is out of the area if all its vertices are past one side, or too near, or too far. They are
// compared before the division by w, so that this holds for those behind the eye.
bool MeshAssembler::spansArea(const Stores& stores, Slot slot, const glm::mat4& world,
                              const Lens& lens, const Box& area) const {
    const glm::vec3 low(area.low, -1);
    const glm::vec3 high(area.high, 1);
    glm::bvec3 passesLow(false);
    glm::bvec3 passesHigh(false);
    forEachVertex(stores, slot, world, lens.axes, [&](glm::vec4 point) {
        const glm::vec4 seen = lens.toTarget * point;
        passesLow = passesLow || glm::greaterThanEqual(xyz(seen), low * seen.w);
        passesHigh = passesHigh || glm::lessThanEqual(xyz(seen), high * seen.w);
    });
    return glm::all(passesLow && passesHigh);
}

std::optional<float> MeshAssembler::hitDepth(const MaterialStore& materials,
                                             const MeshInstance& part, const glm::mat4& toRay,
                                             bool isMirrored) const {
    const MeshGeometry& geometry = materials.geometries()[part.geometry];
    const MeshGeometry::Header& header = geometry.header();
    const MeshLook& look = materials.find(part.material)->look();
    if (header.topology != static_cast<uint32_t>(Topology::Triangles) ||
        look.shading == static_cast<float>(MeshLook::ShadowOnly))
        return std::nullopt;

    const uint32_t* indices =
        geometry.body().data() + size_t{header.vertexCount} * MeshGeometry::kVertexWords;
    std::optional<float> nearest;
    for (size_t i = 0; i + 2 < header.indexCount; i += 3) {
        glm::mat3x4 corners;
        for (int k = 0; k < 3; ++k)
            corners[k] = toRay * posedVertex(geometry, part, indices[i + k]);
        const glm::vec3 weights = weightsAtZero(corners[0], corners[1], corners[2]);
        const int winding = windingOf(weights);
        if (winding == 0 || (look.isDoubleSided == 0 && (winding > 0) != isMirrored)) continue;
        const glm::vec4 met = corners * weights * static_cast<float>(winding);
        if (std::abs(met.z) < met.w) nearest = std::min(nearest.value_or(1), met.z / met.w);
    }
    return nearest;
}

void BillboardAssembler::record(RenderCommand& command) const {
    command.space = Space::Transparent3d;
}

void BillboardAssembler::addInstances(const Stores& stores, Slot slot, const glm::mat4& world,
                                      MeshList& meshes) const {
    const NodeBlock& b = stores.nodes.block(slot);
    const SpriteFrame* frame = stores.frames.find(b.frame[slot]);
    if (!frame) return;
    const Rect rect = spriteRect(b, slot, frame->layout);
    const glm::dvec2 flip = glm::sign(b.scale[slot]);
    const auto reach =
        static_cast<float>(glm::length(glm::abs(rect.position) + glm::abs(rect.size)));
    const auto& solid = stores.nodes.data<Solid>(slot);
    MeshInstance& instance = addSole(meshes, stores, slot, solid, world, {0, 0, 0, reach});
    instance.rect = {rect.position * flip, rect.size * flip};
    instance.turn = unitVector(b.pose[slot].rotation);
    instance.isBillboard = true;
}

bool LightAssembler::prepare(std::span<const ShownNode> lights, const PrepareStep& step) {
    for (const ShownNode& node : lights) {
        const glm::mat4 world = worldMatrix(step.stores.nodes, node.slot);
        const auto& light = step.stores.nodes.data<Light>(node.slot);
        step.lights.push_back({world[3], world * light.direction, light, node.mask});
    }
    return false;
}

}  // namespace quadrille
