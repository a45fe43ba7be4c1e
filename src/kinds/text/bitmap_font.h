// A font whose glyphs come as pictures or distance fields. Lengths are in its own pixels.
#pragma once

#include "core/hash_table.h"
#include "gfx/image_store.h"
#include "kinds/text/text_host.h"

namespace quadrille {

struct BitmapGlyph {
    gfx::ImageId image;
    glm::vec4 texels{};  // left, top, right, bottom
    glm::vec4 place{};   // the same, from its start on the baseline
    float advance = 0;
};

struct BitmapFont {
    double size = 1;
    FontExtent extent{};
    glm::vec2 field{};  // as in GlyphQuad, or zeros for pictures
    gfx::ImageId page;  // any one: they are destroyed together
    HashTable<BitmapGlyph> glyphs;
    HashTable<float> kerning;

    static uint64_t pairOf(char32_t first, char32_t second) {
        return uint64_t{first} << 32U | second;
    }
};

using BitmapFontId = Handle<BitmapFont>;

}  // namespace quadrille
