// Particles and tiles for the naive renderer. Each is a picture of its own, placed afresh for every
// frame by the manual's rules.
#pragma once

#include <map>
#include <memory>

#include "support/kind_settings.h"

namespace quadrille::test {

struct NaiveNode;
struct Picture;

struct NaiveParticle {
    ParticleSettings settings;
    glm::dmat3 birth;  // from the emitter's space at that time to the one that it stays in
    double age = 0;    // in seconds
};

struct NaiveTileSet {
    std::vector<TileSettings> tiles;
    std::vector<std::shared_ptr<Picture>> pictures;
};

struct Crowd {
    // Tiled's bits in a gid.
    static constexpr uint32_t kFlipX = 1U << 31U, kFlipY = 1U << 30U, kDiagonal = 1U << 29U;

    ParticleSpace space = ParticleSpace::Free;
    std::vector<NaiveParticle> particles;

    const NaiveTileSet* tileSet = nullptr;
    std::map<std::pair<int, int>, uint32_t> gids;  // by row and column, the order of drawing
    double time = 0;
};

struct Stamp {
    const Picture* picture;
    glm::dmat3 toParent;  // from its texels to the space of the node's parent, without tilt
    glm::dvec4 color{1};  // not premultiplied
};

// From an emitter's space to the one that its particles stay in.
glm::dmat3 emitterToSpace(const NaiveNode& node);
// In drawing order.
std::vector<Stamp> stampsOf(const NaiveNode& node);

}  // namespace quadrille::test
