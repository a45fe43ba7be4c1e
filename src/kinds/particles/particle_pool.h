// The particles of one system, in the order of their birth, four to a vector. One that dies keeps
// its place and draws nothing, until the room runs out and the living close up, still in order.
#pragma once

#include <vector>

#include "scene/quad_source.h"

namespace quadrille {

// Angles are in half turns. Under gravity `position` is from the emitter, in its space at the
// particle's birth. In orbit it is an angle and a radius.
struct Particle {
    float age = 0;  // as a share of its life
    float ageRate = 0;
    glm::vec2 position{}, velocity{};
    float radial = 0, tangential = 0;

    float size = 0, growth = 0, angle = 0, spin = 0;  // the changes are over its whole life
    uint32_t startColor = 0, endColor = 0;            // RGBA bytes, not premultiplied
    glm::mat3x2 birth{1.0F};                          // from the emitter's space to the pool's
};

struct ParticleLook {
    Affine toRecords{1.0};
    glm::vec4 edges{};  // of a particle of size 1 about its centre: left, top, right, bottom
    bool premultiplies = true;

    bool operator==(const ParticleLook&) const = default;
};

class ParticlePool {
public:
    uint32_t count() const { return count_; }
    uint32_t room() const { return static_cast<uint32_t>(4 * motions_.size()); }
    // Empties it.
    void reset(bool orbits);

    // Before adding so many. It may grow, to a little more than `most`.
    void reserve(uint32_t more, uint32_t most);
    void add(const Particle& particle);
    // Gives up room that is mostly idle.
    void trim();
    void step(float seconds, glm::vec2 gravity);
    // Applies a transform to the space of each birth.
    void transformBirths(const Affine& transform);

    // For the groups of four in [first, end).
    void place(const ParticleLook& look, uint32_t first, uint32_t end, QuadPlaces out) const;
    Box bounds(const ParticleLook& look) const;

private:
    // The members of a Particle, apart by how often they are needed.
    struct Motions {
        simd::F32x4 age{1, 1, 1, 1};
        simd::F32x4 ageRate{}, x{}, y{}, vx{}, vy{}, radial{}, tangential{};
    };
    struct Looks {
        simd::F32x4 size{}, growth{}, angle{}, spin{};
        simd::I32x4 startColor{}, endColor{};
        simd::F32x4 xx{}, xy{}, yx{}, yy{}, originX{}, originY{};
    };

    Particle at(uint32_t index) const;
    void put(uint32_t index, const Particle& particle);
    void closeUp(uint32_t room);

    std::vector<Motions> motions_;
    std::vector<Looks> looks_;
    uint32_t used_ = 0;
    uint32_t count_ = 0;
    bool orbits_ = false;
    // Whether any particle needs that part of the work.
    bool bends_ = false;
    bool turns_ = false;
};

}  // namespace quadrille
