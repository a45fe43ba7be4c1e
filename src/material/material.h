// The state that one draw needs besides its vertices: an effect, a blend mode and its textures.
#pragma once

#include <array>
#include <span>

#include "core/blend_mode.h"
#include "gfx/image_store.h"
#include "gfx/state_cache.h"
#include "material/effect.h"

namespace quadrille {

struct Material {
    const Effect* effect = nullptr;
    BlendMode blend = BlendMode::Normal;
    bool hasShapes = false;
    uint8_t imageCount = 0;
    std::array<gfx::ImageId, gfx::kTextureUnits> units{};

    std::span<const gfx::ImageId> images() const { return {units.data(), imageCount}; }
};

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
            break;
    }
    return {};
}

}  // namespace quadrille
