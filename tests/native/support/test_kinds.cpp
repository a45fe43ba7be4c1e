// The part of TestPage that does for each kind of node what its bindings do for JavaScript.
#include <catch2/catch_test_macros.hpp>

#include "core/color.h"
#include "support/test_scene.h"

namespace quadrille::test {
namespace {

template <class Source>
Source& sourceOf(NodeStore& nodes, NodeId node) {
    return static_cast<Source&>(nodes.sourceOf(node.slot()));
}

// As web/kinds/mesh/geometry.ts writes it. A vertex's texture coordinates are its x and y.
MeshGeometry geometryOf(const SolidSettings& solid) {
    const auto count = static_cast<uint32_t>(3 * solid.triangles.size());
    std::vector<uint32_t> body(size_t{count} * MeshGeometry::kVertexWords);
    glm::vec3 half(0);
    for (uint32_t i = 0; i < count; ++i) {
        const glm::vec3 point = solid.triangles[i / 3][i % 3];
        uint32_t* vertex = &body[size_t{i} * MeshGeometry::kVertexWords];
        simd::store(vertex, point);
        simd::store(vertex + 6, glm::vec2(point));
        vertex[10] = vertex[11] = UINT32_MAX;
        half = glm::max(half, glm::abs(point));
        body.push_back(i);
    }
    const MeshGeometry::Header header{{0, 0, 0, 1},
                                      {half.x, half.y, half.z, 0},
                                      count,
                                      count,
                                      0,
                                      static_cast<uint32_t>(Topology::Triangles)};
    body.insert(body.begin(), sizeof header / 4, 0);
    std::memcpy(body.data(), &header, sizeof header);
    return {body};
}

}  // namespace

void TestPage::setClip(NodeId node, const Clip& clip) {
    REQUIRE(nodes.setStencil(node, clip.stencil) == Status::Ok);
    nodes.edit<Clip>(node.slot()) = clip;
}

void TestPage::setPrimitive(NodeId node, const std::vector<glm::dvec2>& corners, uint32_t color,
                            bool indexed) {
    std::vector<PrimitiveVertex> vertices(4, {.color = packColor(premultiply(unpackColor(color)))});
    for (size_t i = 0; i < 4; ++i) vertices[i].position = corners[i];
    auto& primitive = nodes.edit<Primitive>(node.slot());
    primitive.topology = indexed ? Topology::TriangleStrip : Topology::TriangleFan;
    primitive.setGeometry(vertices,
                          indexed ? std::vector<uint32_t>{0, 1, 3, 2} : std::vector<uint32_t>{});
}

glm::ivec2 TestPage::targetSize(NodeId node) const {
    return nodes.data<Target>(node.slot()).size;
}

const VertexData& TestPage::trianglesOf(NodeId node) const {
    return nodes.data<NodeVertices>(node.slot()).source;
}

void TestPage::emitParticle(NodeId node, ParticleSpace space, const ParticleSettings& particle) {
    auto& system = sourceOf<ParticleSystem>(nodes, node);
    system.configure({.space = static_cast<double>(space),
                      .maxParticles = 40,
                      .lifespan = {particle.life},
                      .direction = {particle.direction},
                      .speed = {particle.speed},
                      .startSize = {particle.size[0]},
                      .endSize = {particle.size[1]},
                      .startRotation = {particle.rotation[0]},
                      .endRotation = {particle.rotation[1]},
                      .startColor = particle.color[0],
                      .endColor = particle.color[1]},
                     {});
    system.burst({nodes, frames, node.slot()}, 1);
}

void TestPage::clearParticles(NodeId node) {
    sourceOf<ParticleSystem>(nodes, node).clear();
}

void TestPage::advanceAlone(NodeId node, double seconds) {
    sourceOf<QuadSource>(nodes, node).advance({nodes, frames, node.slot()}, seconds);
}

void TestPage::setTileSet(NodeId map, const std::vector<TileSettings>& tiles) {
    std::vector<TileRow> rows;
    std::vector<TileStep> steps;
    for (const TileSettings& tile : tiles) {
        const auto firstStep = static_cast<double>(steps.size());
        for (const uint32_t gid : tile.steps)
            steps.push_back({static_cast<double>(gid), TileSettings::kStepSeconds});
        rows.push_back({.gid = static_cast<double>(rows.size() + 1),
                        .frame = static_cast<double>(tile.sheet.bits),
                        .texels = tile.texels,
                        .size = tile.texels.size(),
                        .firstStep = firstStep,
                        .endStep = static_cast<double>(steps.size())});
    }
    const TileGrid grid{.tileSize = glm::dvec2(TileSettings::kCellSize)};
    nodes.data<TileMap>(map.slot()).tiles = std::make_shared<TileSet>(frames, grid, rows, steps);
}

NodeId TestPage::addTiles(NodeId layer, NodeId map) {
    const NodeId node = nodes.create();
    tileLayers.make(nodes, node,
                    std::make_shared<TileLayer>(nodes.data<TileMap>(map.slot()).tiles));
    REQUIRE(nodes.attach(node, layer) == Status::Ok);
    return node;
}

void TestPage::setTile(NodeId tiles, glm::ivec2 cell, uint32_t gid) {
    REQUIRE(sourceOf<TileLayer>(nodes, tiles).set(cell, gid));
}

void TestPage::setParallax(NodeId map, NodeId layer, glm::dvec2 share) {
    maps.setParallax(nodes, map.slot(), layer, share);
}

void TestPage::dropDestroyedLayers(NodeId map) {
    maps.setParallax(nodes, map.slot(), {}, {});
}

glm::dvec2 TestPage::positionWithParallax(NodeId layer) const {
    return nodes.block(layer.slot()).position[layer.slot()];
}

uint32_t TestPage::addSolidLook(const SolidSettings& solid, bool blends) {
    const glm::vec3 color = solid.color;
    const MeshLook look{
        .color = {color.r, color.g, color.b, 1},
        .roughness = 1,
        .shading = static_cast<float>(solid.isLit ? MeshLook::Lit : MeshLook::Unlit),
        .alpha = static_cast<float>(blends ? MeshLook::Blend : MeshLook::Opaque),
        .isDoubleSided = solid.isDoubleSided ? 1.0F : 0.0F,
        .specular = {}};
    const MaterialId material = materials.create(FilterKind::Surface);
    std::memcpy(materials.edit(material).floats.data(), &look, sizeof look);
    solidLooks_.push_back({.geometry = materials.add(geometryOf(solid)), .material = material});
    return static_cast<uint32_t>(solidLooks_.size() - 1);
}

void TestPage::setSolidLook(NodeId node, uint32_t look) {
    nodes.edit<Solid>(node.slot()) = solidLooks_.at(look);
}

void TestPage::startBillboard(NodeId node) {
    if (!billboardLook_) {
        const glm::dvec3 right(1, 0, 0);
        const glm::dvec3 down(0, 1, 0);
        billboardLook_ =
            addSolidLook({.triangles = {{glm::dvec3(0), down, right}, {right, down, right + down}},
                          .isDoubleSided = true},
                         true);
    }
    setSolidLook(node, *billboardLook_);
}

void TestPage::setLight(NodeId node, const LightSettings& light) {
    const glm::vec3 direction = light.direction;
    const glm::vec3 color = light.color;
    nodes.edit<Light>(node.slot()) = {.direction = {direction.x, direction.y, direction.z, 0},
                                      .color = {color.r, color.g, color.b},
                                      .inverseRange = static_cast<float>(1 / light.range),
                                      .type = static_cast<float>(light.type)};
}

}  // namespace quadrille::test
