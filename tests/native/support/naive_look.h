// Sprite modes, meshes and materials for the naive renderer. Where the real one cuts triangles,
// this asks of each point what it shows.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "kinds/sprite/sprite_modes.h"

namespace quadrille::test {

struct Picture;
struct Properties;

struct NaiveMaterial {
    // Shade multiplies by the node's values and by `gain`, and swaps red and blue low in the frame.
    // Shift moves the node by its values.
    enum class Kind : uint8_t { Shade, Shift };
    static constexpr double kSwapsBelow = 0.47;

    Kind kind = Kind::Shade;
    MaterialId id;
    double gain = 1;
};

struct NaiveFilter {
    // Swap exchanges red and green. Dim halves blue. Shadow is black, sharp and offset.
    enum class Kind : uint8_t { Swap, Dim, Shadow };

    Kind kind = Kind::Swap;
    MaterialId id;
    glm::dvec2 offset{};
};

struct Look {
    enum class Mode : uint8_t { Simple, Sliced, Tiled, Filled, Mesh, Streak };

    Mode mode = Mode::Simple;
    SpriteSettings settings;
    VertexData triangles;  // of a mesh, in the frame's units, or of a streak, in the node's space
    const NaiveMaterial* material = nullptr;
    glm::dvec3 values{};

    bool isPlain() const { return mode == Mode::Simple && !material; }
};

struct Hit {
    int region = 0;       // the picture may jump where this changes
    glm::dvec2 texel{};   // in the trimmed picture
    glm::dvec4 color{1};  // premultiplied
    bool swaps = false;
    bool isClear = false;  // it is in the margin that a packer trimmed away
};

// In the node's space, all that it can draw on.
Box boxOf(const Look& look, const Properties& properties, const Picture& picture);
// Several where triangles overlap, in drawing order.
std::vector<Hit> hitsAt(const Look& look, const Properties& properties, const Picture& picture,
                        glm::dvec2 point);

}  // namespace quadrille::test
