#include "kinds/text/font_cache.h"

#include "kinds/text/unicode.h"

namespace quadrille {

FaceId FontCache::findFace(HostFont font, BitmapFontId bitmap) {
    // Browsers measure tiny text in whole pixels, and cap huge text, so those are scaled.
    if (font.size < 8 || font.size > 500) font.size = 64;
    if (bitmap) font = {.size = 1};
    const uint64_t hash = hashOf(fontChanges_, font.id, font.size, bitmap.bits);
    return faceIds_.findOrAdd(hash, [&] {
        Face face{.font = font, .bitmap = bitmap, .hash = hash};
        if (const BitmapFont* found = bitmaps.find(bitmap)) {
            face.font.size = found->size;
            face.extent = found->extent;
            face.field = found->field;
        } else if (!bitmap) {
            face.extent = host_.measureFont(font);
        }
        faces_.push_back(face);
        return static_cast<FaceId>(faces_.size() - 1);
    });
}

bool FontCache::hasBitmapGlyph(FaceId face, char32_t code) const {
    const BitmapFont* font = bitmaps.find(faces_[face].bitmap);
    return font && font->glyphs.find(code);
}

BitmapGlyph FontCache::findBitmapGlyph(const Face& face, char32_t code) const {
    const BitmapFont* font = bitmaps.find(face.bitmap);
    if (!font) return {};
    // What stands for a character that the font lacks. BMFont gives its own the id -1.
    const std::array<char32_t, 4> others{code, UINT32_MAX, U'\ufffd', U'?'};
    const std::array<char32_t, 4> blanks{code, U' ', U' ', U' '};
    for (const char32_t each : unicode::isBlank(code) ? blanks : others) {
        if (const BitmapGlyph* glyph = font->glyphs.find(each)) return *glyph;
    }
    return {.advance = static_cast<float>(font->size / 4)};
}

PieceId FontCache::findPiece(FaceId id, Text text, bool isRightToLeft) {
    const Face& face = faces_[id];
    return pieces_.intern(isRightToLeft ? ~face.hash : face.hash, text, [&]() -> Piece {
        if (face.bitmap) return {id, findBitmapGlyph(face, unicode::codeOf(text))};
        const auto [advance, ink] = host_.measure(face.font, text, isRightToLeft);
        const bool isBlank = text.size() == 1 && unicode::isBlank(text[0]);
        const glm::vec4 place = isBlank ? glm::vec4(0) : glm::vec4(ink.low, ink.high);
        return {id, {.place = place, .advance = static_cast<float>(advance)}, isRightToLeft};
    });
}

double FontCache::kerning(FaceId id, Text first, Text second) {
    using namespace unicode;
    const Face& face = faces_[id];
    const uint64_t pair = BitmapFont::pairOf(codeOf(first), codeOf(second));
    if (face.bitmap) {
        const BitmapFont* font = bitmaps.find(face.bitmap);
        const float* amount = font ? font->kerning.find(pair) : nullptr;
        return amount ? *amount : 0;
    }
    // No font kerns these, and most pairs of them would be new.
    const auto isSquare = [](char16_t unit) { return isHan(unit) || isHangul(unit); };
    if (isSquare(first[0]) || isSquare(second[0])) return 0;
    return kerning_.findOrAdd(face.hash ^ pair, [&] {
        double amount = host_.measure(face.font, pair_.assign(first).append(second), false).advance;
        for (const Text each : {first, second})
            amount -= piece(findPiece(id, each, false)).glyph.advance;
        return static_cast<float>(amount);
    });
}

bool FontCache::drawsApart(FaceId face, char16_t first, char16_t second) {
    const uint32_t font = faces_[face].font.id;
    return apart_.findOrAdd(uint64_t{font} << 32U | uint32_t{first} << 16U | second,
                            [&] { return host_.drawsApart(font, first, second); });
}

size_t FontCache::bytes() const {
    return pieces_.bytes() + faces_.size() * sizeof(Face) + 32 * (kerning_.size() + apart_.size());
}

void FontCache::clear(bool haveFontsChanged) {
    fontChanges_ += haveFontsChanged ? 1 : 0;
    faces_.clear();
    faceIds_.clear();
    pieces_.clear();
    kerning_.clear();
    apart_.clear();
}

}  // namespace quadrille
