// Particles, tiles, meshes and lights as plain data. TestPage gives them to the real renderer, and
// the naive one draws them as they are.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <vector>

#include "material/frame_store.h"

namespace quadrille::test {

enum class ParticleSpace : uint8_t { Free, Relative, Grouped };

// It flies straight from its emitter. The pairs are for the start and the end of its life.
struct ParticleSettings {
    double life = 1;
    double direction = 0;
    double speed = 0;
    std::array<double, 2> size{};
    std::array<double, 2> rotation{};
    std::array<glm::dvec4, 2> color{};  // not premultiplied
};

// A tile's gid is its place in a list of these, from 1.
struct TileSettings {
    static constexpr double kCellSize = 6;
    static constexpr double kStepSeconds = 0.3;

    FrameId sheet;
    Box texels;
    std::vector<uint32_t> steps;  // the gids that it shows in turn, if it is animated
};

// A convex body of one colour, shaded flat, with no highlights.
struct SolidSettings {
    std::vector<std::array<glm::dvec3, 3>> triangles;
    glm::dvec3 color{1};  // linear
    bool isLit = false;
    bool isDoubleSided = false;
};

struct LightSettings {
    enum class Type : uint8_t { Ambient, Directional, Point };

    Type type = Type::Ambient;
    glm::dvec3 color{};  // linear
    glm::dvec3 direction{0, 0, 1};
    double range = 1;
};

}  // namespace quadrille::test
