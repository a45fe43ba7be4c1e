// The faces that labels use, and the measured pieces of each. A piece is text that looks the same
// alone as in its line: a letter where the font allows, and otherwise a word.
#pragma once

#include "kinds/text/bitmap_font.h"

namespace quadrille {

using FaceId = uint32_t;
using PieceId = uint32_t;
inline constexpr PieceId kNoPiece = UINT32_MAX;

// A font at one size. Lengths are in its pixels, which a span scales to its own size.
struct Face {
    HostFont font;
    BitmapFontId bitmap;  // in place of the font's id
    FontExtent extent{};
    glm::vec2 field{};
    uint64_t hash = 0;
};

struct Piece {
    FaceId face;
    BitmapGlyph glyph;  // of a host font, only its advance and the place of its ink
    bool isRightToLeft = false;
    bool hasOwnColors = false;  // learnt when it is first painted

    bool hasInk() const { return glyph.place.x < glyph.place.z && glyph.place.y < glyph.place.w; }
};

class FontCache {
public:
    explicit FontCache(TextHost& host) : host_(host) {}

    FaceId findFace(HostFont font, BitmapFontId bitmap);
    // For a bitmap font, the text is one code point.
    PieceId findPiece(FaceId face, Text text, bool isRightToLeft);
    bool hasBitmapGlyph(FaceId face, char32_t code) const;
    // Between two code points that are drawn as separate pieces, from left to right.
    double kerning(FaceId face, Text first, Text second);
    bool drawsApart(FaceId face, char16_t first, char16_t second);

    const Face& face(FaceId id) const { return faces_[id]; }
    Piece& piece(PieceId id) { return pieces_[id].value; }
    Text textOf(PieceId id) const { return pieces_.textOf(id); }
    // Equal pieces have the same, until the fonts change.
    uint64_t hashOfPiece(PieceId id) const { return pieces_[id].hash; }

    size_t bytes() const;
    // Faces and pieces are then numbered afresh.
    void clear(bool haveFontsChanged);

    SlotPool<BitmapFont> bitmaps;

private:
    BitmapGlyph findBitmapGlyph(const Face& face, char32_t code) const;

    TextHost& host_;
    uint32_t fontChanges_ = 0;
    std::vector<Face> faces_;
    HashTable<FaceId> faceIds_;
    TextTable<Piece> pieces_;
    HashTable<float> kerning_;
    HashTable<bool> apart_;  // by font, whatever its size
    std::u16string pair_;
};

}  // namespace quadrille
