// The state that one draw needs besides its vertices: an effect, a blend mode and its textures.
#pragma once

#include <array>
#include <span>

#include "gfx/program.h"
#include "material/marks.h"
#include "material/material_store.h"

namespace quadrille {

// Each needs more of the shader than the last.
enum class Glyphs : uint8_t { None, Pictures, Fields };

// Likewise.
enum class Patchworks : uint8_t { None, OneColor, TwoColors };

// What is known of how a draw's pictures are sampled, beyond what Reductions says.
enum class Sampling : uint8_t {
    Measured,
    Repeating,   // and so filtered across their joins
    Unmeasured,  // they may be reduced by any amount
};

struct DrawState {
    const Effect* effect = nullptr;
    MaterialId material;                       // null with a built-in effect
    const gfx::NamedFormat* format = nullptr;  // null for the vertices of sprites
    BlendMode blend = BlendMode::Normal;
    bool isTiles = false;     // such a draw has nothing else in it
    bool interlocks = false;  // as in QuadSource
    // Whether it needs those variants of the shader.
    bool hasParts = false;       // entries that are not whole quads
    bool hasFineColors = false;  // see RecordLook
    uint8_t marks = 0;           // bits from mark_feature
    bool hasRichMeshes = false;
    uint8_t clipShapes = 0;  // the most that any of its clips has
    bool hasTilts = false;   // never with clips, since a record names one or the other
    Glyphs glyphs = Glyphs::None;
    Patchworks patchworks = Patchworks::None;
    Sampling sampling = Sampling::Measured;
    float tileDensity = 0;   // as in QuadSource
    float reach = 0;         // as in MarkSummary
    uint8_t imageCount = 0;  // zero if it has only marks of plain colours
    std::array<gfx::ImageId, gfx::kTextureUnits> units{};

    std::span<const gfx::ImageId> images() const { return {units.data(), imageCount}; }
    bool hasClips() const { return clipShapes > 0; }
    // In pixels, how far outside their records its entries may draw. A mark's edge fades there.
    double fringe(double resolution) const { return marks ? 1.5 + reach * resolution : 0; }
    bool hasImage(gfx::ImageId image) const {
        return std::ranges::find(images(), image) != images().end();
    }
    // For cells, the fragment shader also reads a table, and WebGL promises it only 16 samplers.
    uint32_t imageLimit() const {
        return effect->imageLimit() - (marks & mark_feature::kCells ? 1 : 0);
    }
    // False if it has no unit left for the image.
    bool addImage(gfx::ImageId image) {
        if (!image || hasImage(image)) return true;
        if (imageCount == imageLimit()) return false;
        units[imageCount++] = image;
        return true;
    }

    // Whether one draw could serve both, provided that their materials draw alike.
    bool canAbsorb(const DrawState& other) const {
        if (effect != other.effect || blend != other.blend || format != other.format ||
            isTiles != other.isTiles || interlocks != other.interlocks ||
            (hasClips() && other.hasTilts) || (hasTilts && other.hasClips()) ||
            !effect->letsNodesBatch) {
            return false;
        }
        // With an effect, the two together could need more varyings than WebGL promises.
        if (material && (marks | other.marks) &&
            (hasClips() || other.hasClips() || std::max(glyphs, other.glyphs) == Glyphs::Fields))
            return false;
        // So could these three.
        if (std::max(patchworks, other.patchworks) == Patchworks::TwoColors &&
            (marks | other.marks) && (hasClips() || other.hasClips()))
            return false;
        uint32_t count = imageCount;
        for (const gfx::ImageId image : other.images()) count += hasImage(image) ? 0 : 1;
        return count <= std::min(imageLimit(), other.imageLimit());
    }
    void absorb(const DrawState& other) {
        for (const gfx::ImageId image : other.images()) addImage(image);
        hasParts |= other.hasParts;
        hasFineColors |= other.hasFineColors;
        marks |= other.marks;
        reach = std::max(reach, other.reach);
        hasRichMeshes |= other.hasRichMeshes;
        clipShapes = std::max(clipShapes, other.clipShapes);
        hasTilts |= other.hasTilts;
        glyphs = std::max(glyphs, other.glyphs);
        patchworks = std::max(patchworks, other.patchworks);
        tileDensity = std::max(tileDensity, other.tileDensity);
        sampling = std::max(sampling, other.sampling);
    }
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
