// An emitter's settings, as JavaScript writes them: nothing but doubles. Angles are radians,
// clockwise. docs/particles.md explains each.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <limits>

namespace quadrille {

inline constexpr uint32_t kMaxParticles = 2'000'000;

// Each particle gets a value within the variance on either side. For an end, NaN means the start's.
struct Varied {
    double value = 0;
    double variance = 0;
};

struct ParticleBurst {
    double time = 0;
    double count = 0;
};

struct ParticleConfig {
    enum class Space : uint8_t { Free, Relative, Grouped };

    double orbits = 0;  // radius mode
    double space = 0;
    double alignsToDirection = 0;
    double maxParticles = 0;
    double emissionRate = 0;  // NaN for as many as keep it full
    double duration = std::numeric_limits<double>::quiet_NaN();
    glm::dvec2 positionVariance{};
    glm::dvec2 gravity{};
    Varied lifespan, direction, speed, radialAcceleration, tangentialAcceleration;
    Varied startRadius, endRadius, orbitSpeed;
    Varied startSize, endSize, startRotation, endRotation;
    glm::dvec4 startColor{1}, startColorVariance{}, endColor{1}, endColorVariance{};
};

}  // namespace quadrille
