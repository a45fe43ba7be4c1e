// Shader sources and their state, by stage. An Effect belongs to no context and never changes;
// ProgramCache links its passes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/blend_mode.h"
#include "core/handle.h"
#include "gfx/state_cache.h"

namespace quadrille {

// A view draws its stages in order, and each stage draws the passes that name it. Any higher
// number is a stage of the user's own.
// NOLINTNEXTLINE(performance-enum-size)
enum class Stage : uint16_t { None, ShadowCast, Opaque, Transparent };
inline constexpr size_t kMaxStages = 8;  // of one view

struct PassState {
    Stage stage = Stage::Transparent;
    // With neither, it follows the node's blend mode.
    std::optional<BlendMode> blendMode;
    std::optional<gfx::BlendState> blendFactors;
    gfx::DepthState depth;
    gfx::Cull cull = gfx::Cull::None;
};

struct Pass {
    // GLSL ES 3.00, without the version and precision lines.
    std::string vertex;
    std::string fragment;
    PassState state;
    bool takesOwnFormat = false;
};

struct UniformSlot {
    std::string name;
    uint32_t first = 0;  // among a material's floats
    uint32_t count = 0;
};

// How many floats a node can have for its effect's attributes.
inline constexpr uint32_t kMaxNodeValues = 16;

struct Effect;
using EffectId = Handle<std::unique_ptr<Effect>>;

struct Effect {
    std::vector<Pass> passes;
    std::vector<UniformSlot> uniforms;
    std::vector<std::string> samplers;
    uint32_t valueCount = 0;
    // How far outside a sprite's frame, or a filtered node's bounds, it may draw.
    float padding = 0;
    // If so, nothing is known of where its nodes are drawn.
    bool movesVertices = false;
    bool samplesInVertices = false;  // whether its vertex code reads the nodes' own images
    bool readsBackdrop = false;      // as a filter
    // False with two passes in one stage, which must both be drawn before the next node begins.
    bool letsNodesBatch = true;
    EffectId id;  // null for the built-in ones

    uint32_t floatCount() const {
        return uniforms.empty() ? 0 : uniforms.back().first + uniforms.back().count;
    }
    // Each shader stage has 16 samplers, and the vertex stage spends some on tables.
    uint32_t imageLimit() const {
        return gfx::kTextureUnits - static_cast<uint32_t>(samplers.size()) -
               (samplesInVertices ? gfx::kTableUnits : 0);
    }
};

// Textured, tinted quads and triangles.
const Effect& spriteEffect();
// One colour over the whole target, from three vertices.
const Pass& coverPass();
// Puts back what was outside a rounded rectangle, or inside it.
const Pass& restorePass();
// Quads that each show a part of one target.
const Pass& picturePass(bool readsBackdrop);

enum class FilterStep : uint8_t { Copy, Blur, ColorMatrix, Shadow, Luminance };
const Pass& filterPass(FilterStep step);

}  // namespace quadrille
