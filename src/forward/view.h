// One look at a RenderScene: through which matrix, into which pixels, and with which stages.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <span>

#include "core/affine.h"
#include "core/lens.h"
#include "material/effect.h"
#include "material/mesh_data.h"

namespace quadrille {

inline constexpr std::array kDefaultStages{Stage::ShadowCast, Stage::Opaque, Stage::Transparent};

// Pixels are counted from the top left of the canvas or render texture.
struct View {
    Affine sceneToWorld{1.0};
    Affine worldToPixels{1.0};
    Box viewport;
    Box limit{glm::dvec2(-Box::kFar), glm::dvec2(Box::kFar)};  // outside it are the canvas's bars
    glm::dvec2 targetSize{};
    glm::dvec2 targetOrigin{};  // not zero while drawing into a filter's target
    bool toCanvas = true;
    double resolution = 1;
    uint32_t mask = UINT32_MAX;
    int32_t camera = -1;     // passed on to custom draws
    glm::vec4 background{};  // premultiplied; blended over the viewport first
    std::span<const Stage> stages = kDefaultStages;
    bool reorders = true;
    // Whether a kept picture may be shown up to half a pixel from where it would now be drawn.
    bool resamples = false;
    bool roundsPixels = false;  // as in Batching

    // For what has depth. The lens gives pixels.
    LazyLens lens;
    glm::mat4 sceneToLens{1.0F};
    bool isFlat = true;  // the two affine transforms hold for whatever is not tilted
    std::span<const LightInstance> lights;

    // To GL's clip space. An image is drawn upside down, so that its top row comes first.
    Affine pixelsToClip() const {
        const glm::dvec2 direction(1, toCanvas ? -1 : 1);
        const glm::dvec2 scale = 2.0 * direction / targetSize;
        return scaleAndMove(scale, -direction - scale * targetOrigin);
    }
};

template <class T>
std::span<const float> floatsOf(const T& value) {
    return {reinterpret_cast<const float*>(&value), sizeof value / sizeof(float)};
}

}  // namespace quadrille
