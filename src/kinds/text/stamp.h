// A picture of a piece, or a plain rectangle, in its place among a label's texels.
#pragma once

#include "core/color.h"
#include "kinds/text/glyph_atlas.h"
#include "kinds/text/rich_text.h"

namespace quadrille {

// What making glyphs costs, in about the time that it takes to copy a texel.
namespace text_work {
inline constexpr double kPaintedPiece = 20'000;
inline constexpr double kPaintedTexel = 8;
inline constexpr double kComposedTexel = 2;
inline constexpr double kBlurredTexel = 16;
inline constexpr double kQuad = 100;
inline constexpr double kLabel = 500;
}  // namespace text_work

// From 0xAARRGGBB to what the GPU and the atlas hold.
inline uint32_t toPixel(uint32_t argb) {
    return packColor(premultiply(unpackColor(argb)));
}

struct Stamp {
    Box place;         // in whole texels
    uint64_t key = 0;  // of its picture, or zero for a rectangle
    GlyphPicture picture;
    const Span* span = nullptr;
    uint32_t color = 0;  // premultiplied RGBA, by which the picture is multiplied
    bool isStroke = false;
    bool hasOwnColors = false;

    const TextGradient* gradient() const {
        return isStroke || hasOwnColors ? nullptr : span->gradient.get();
    }
};

// Calls visit(tile) for the tiles of a box that meet an area.
template <class Visit>
void forEachTile(const Box& box, const Box& area, Visit visit) {
    constexpr double kSide = GlyphAtlas::kTileSide;
    const Box wanted = box & area;
    if (!wanted.hasArea()) return;
    const glm::dvec2 first = box.low + glm::floor((wanted.low - box.low) / kSide) * kSide;
    const glm::ivec2 count = glm::ceil((wanted.high - first) / kSide);
    for (int row = 0; row < count.y; ++row) {
        for (int column = 0; column < count.x; ++column) {
            const glm::dvec2 corner = first + glm::dvec2(column, row) * kSide;
            visit(Box{corner, corner + kSide} & box);
        }
    }
}

}  // namespace quadrille
