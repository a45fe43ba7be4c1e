// How a camera sees depth. Its space is the world's, moved so that `anchor` is at zero, which keeps
// floats precise far from the world's origin.
#pragma once

#include <optional>

#include "core/space.h"

namespace quadrille {

struct Lens {
    glm::dvec2 anchor{};
    glm::mat4 toTarget{1.0F};  // x and y are the target's, and z runs from -1 to 1, all times w
    glm::mat4 axes{1.0F};      // the picture's right and down, and the way that it looks
    glm::vec4 eye{};           // a point, or with a w of 0, the way to it
};

// All that decides a Lens. What a Camera leaves unset is NaN here too.
struct Optics {
    glm::dvec2 anchor{};
    Affine toTarget{1.0};  // from the world, for what is flat
    double height = 0;     // of the viewport
    double rotation = 0;
    double z = 0;
    double fov = 0;
    double near = 0;
    double far = 0;
    bool isParallel = false;
    glm::dvec3 aim{};

    Lens lens() const;
};

// A lens is made when it is first used, as that would be a tenth of a small, flat frame.
class LazyLens {
public:
    LazyLens() = default;
    explicit LazyLens(const Optics& optics) : optics_(optics) {}

    const Lens* operator->() const { return lens_ ? &*lens_ : &lens_.emplace(optics_.lens()); }

private:
    Optics optics_;
    mutable std::optional<Lens> lens_;
};

}  // namespace quadrille
