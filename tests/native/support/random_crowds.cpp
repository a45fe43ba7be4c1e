// The part of RandomWorld that edits particle systems and tile maps.
#include <numbers>

#include "support/random_world.h"

namespace quadrille::test {
namespace {

constexpr size_t kMostParticles = 12;
constexpr double kTimeStep = 0.2;

}  // namespace

void RandomWorld::startParticles(Twin& twin) {
    twin.crowd.space =
        random_.oneOf({ParticleSpace::Free, ParticleSpace::Relative, ParticleSpace::Grouped});
    twin.properties.anchor = {0.5, 0.5};
    twin.properties.size = {1, 1};
}

// In a dressed world the renderer keeps the time, for only those nodes that it has met. There
// particles stay as they were born, so that the naive renderer need not know their ages.
ParticleSettings RandomWorld::anyParticle() {
    Random& r = random_;
    const auto color = [&] {
        if (aligned_) return glm::dvec4(1, r.whole(0, 1), 1, 1);
        return glm::dvec4{r.whole(0, 5), r.whole(0, 5), r.whole(0, 5), r.whole(2, 5)} / 5.0;
    };
    const auto angle = [&] { return length(0, 3) * std::numbers::pi / 2; };
    ParticleSettings particle{.life = dressed_ ? 1e6 : kTimeStep * (r.whole(1, 6) + 0.5),
                              .direction = angle(),
                              .speed = dressed_ ? 0 : length(0, 4) / kTimeStep,
                              .size = {2 * length(2, 6), 2 * length(2, 6)},
                              .rotation = {angle(), angle()},
                              .color = {color(), color()}};
    if (dressed_ || aligned_) {
        particle.size[1] = particle.size[0];
        particle.rotation[1] = particle.rotation[0];
        particle.color[1] = particle.color[0];
    }
    return particle;
}

void RandomWorld::changeParticles(Twin& twin) {
    std::vector<NaiveParticle>& particles = twin.crowd.particles;
    if (particles.size() >= kMostParticles) {
        page_.clearParticles(twin.id);
        particles.clear();
    }
    // Particles that are born outside any scene have rules, and tests, of their own.
    const Twin& root = rootOf(twin);
    if (!isRoot(root) && !isStencil(root)) return;
    readParallax();
    for (int count = random_.whole(1, 5); count > 0; --count) {
        particles.push_back({anyParticle(), emitterToSpace(twin)});
        page_.emitParticle(twin.id, twin.crowd.space, particles.back().settings);
    }
}

void RandomWorld::addTileLayers(Twin& map) {
    page_.setTileSet(map.id, tileSet_.tiles);
    for (int count = random_.whole(1, 2); count > 0; --count) {
        Twin& layer = addTwin(page_.addNode(NodeKind::Batch));
        layer.kind = NodeKind::Batch;
        attach(layer, map);
        if (!aligned_ && random_.chance(0.5)) page_.setParallax(map.id, layer.id, {0.25, -0.125});

        layer.tiles = std::make_unique<Twin>();
        Twin& tiles = *layer.tiles;
        tiles.id = page_.addTiles(layer.id, map.id);
        tiles.slot = tiles.id.slot();
        tiles.kind = NodeKind::Tiles;
        tiles.crowd.tileSet = &tileSet_;
        tiles.properties.blend = random_.chance(0.8) ? BlendMode::Normal : BlendMode::Add;
        write(page_.nodes, tiles.id, tiles.properties);
        layer.children.push_back(&tiles);
        for (int edits = random_.whole(0, 7); edits > 0; --edits) changeTiles(tiles);
    }
}

// Cells on both sides of zero are in different chunks.
void RandomWorld::changeTiles(Twin& tiles) {
    Random& r = random_;
    for (int count = r.oneOf({1, 1, 3, 6}); count > 0; --count) {
        const glm::ivec2 cell{r.whole(-3, 2), r.whole(-3, 2)};
        uint32_t gid = r.whole(0, static_cast<int>(tileSet_.tiles.size()));
        for (const uint32_t bit : {Crowd::kFlipX, Crowd::kFlipY, Crowd::kDiagonal}) {
            if (gid != 0 && r.chance(0.2)) gid |= bit;
        }
        tiles.crowd.gids[{cell.y, cell.x}] = gid;
        page_.setTile(tiles.id, cell, gid);
    }
}

void RandomWorld::advanceCrowds() {
    for (const auto& twin : twins_) {
        if (twin->tiles) {
            page_.advanceAlone(twin->tiles->id, kTimeStep);
            twin->tiles->crowd.time += kTimeStep;
        } else if (twin->kind == NodeKind::Particles) {
            page_.advanceAlone(twin->id, kTimeStep);
            for (NaiveParticle& particle : twin->crowd.particles) particle.age += kTimeStep;
            std::erase_if(twin->crowd.particles,
                          [](const NaiveParticle& p) { return p.age > p.settings.life; });
            if (random_.chance(0.5)) changeParticles(*twin);
        }
    }
}

// How far parallax moves a layer is taken on trust. It has tests of its own.
void RandomWorld::readParallax() {
    for (const auto& twin : twins_) {
        if (twin->tiles)
            twin->drift = page_.positionWithParallax(twin->id) - twin->properties.position;
    }
}

}  // namespace quadrille::test
