// The state that one draw needs besides its vertices: an effect, a blend mode and its textures.
#pragma once

#include <array>
#include <span>

#include "gfx/program.h"
#include "material/material_store.h"

namespace quadrille {

// Each needs more of the shader than the last.
enum class Glyphs : uint8_t { None, Pictures, Fields };

struct DrawState {
    const Effect* effect = nullptr;
    MaterialId material;                       // null with a built-in effect
    const gfx::NamedFormat* format = nullptr;  // null for the vertices of sprites
    BlendMode blend = BlendMode::Normal;
    // Whether it needs those variants of the shader.
    bool hasShapes = false;
    bool hasRichMeshes = false;
    bool hasClips = false;
    bool hasTilts = false;  // never with clips, whose place in the table they take
    bool hasTints = false;
    bool isTiles = false;  // such a draw has nothing else in it
    Glyphs glyphs = Glyphs::None;
    uint8_t imageCount = 0;
    std::array<gfx::ImageId, gfx::kTextureUnits> units{};

    std::span<const gfx::ImageId> images() const { return {units.data(), imageCount}; }
};

// Whether a source's alpha fades its colour. Premultiplying does that in place of the factor.
constexpr bool scalesByAlpha(BlendMode mode) {
    const int factors = static_cast<int>(mode) - static_cast<int>(BlendMode::Factors);
    return factors < 0 || factors / 10 == static_cast<int>(gfx::BlendFactor::SourceAlpha);
}

// For premultiplied colour. Multiply is exact only over an opaque target; see Backdrop.
constexpr gfx::BlendState blendState(BlendMode mode) {
    using enum gfx::BlendFactor;
    switch (mode) {
        case BlendMode::Add:
            return {One, One, One, One};
        case BlendMode::Multiply:
            return {TargetColor, OneMinusSourceAlpha};
        case BlendMode::Screen:
            return {One, OneMinusSourceColor};
        case BlendMode::Erase:
            return {Zero, OneMinusSourceAlpha, Zero, OneMinusSourceAlpha};
        case BlendMode::Normal:
            return {};
        default:
            break;
    }
    // Alpha blends as usual, so that an opaque canvas stays so.
    const int factors = static_cast<int>(mode) - static_cast<int>(BlendMode::Factors);
    return {scalesByAlpha(mode) ? One : static_cast<gfx::BlendFactor>(factors / 10),
            static_cast<gfx::BlendFactor>(factors % 10)};
}

}  // namespace quadrille
