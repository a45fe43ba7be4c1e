// The glyphs of a bitmap font, with their strokes and shadows. Its pixels are the host's, so these
// cannot be composed: each is a quad.
#pragma once

#include "kinds/text/font_cache.h"
#include "kinds/text/glyph_list.h"
#include "kinds/text/rich_text.h"

namespace quadrille {

struct BitmapPen {
    const Span& span;
    const Face& face;
    double grain;       // units to a pixel of the font
    glm::dvec2 corner;  // of the text, from which a gradient is measured
    GlyphList& out;

    // `start` is on the baseline.
    void addGlyph(const BitmapGlyph& glyph, const gfx::Image& page, glm::dvec2 start) const;
    // An underline or a line through the letters.
    void addRule(const Box& place, const GlyphPicture& stripe) const;

private:
    glm::uvec4 colorsOf(const Box& place) const;
    glm::dvec2 snapped(glm::dvec2 point) const;
};

}  // namespace quadrille
