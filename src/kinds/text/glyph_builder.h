// Puts a label's glyphs in its RenderData.
#pragma once

#include "kinds/text/label.h"
#include "scene/stores.h"

namespace quadrille {

// As JavaScript writes it.
struct Glyph {
    gfx::ImageId image;
    GlyphQuad quad;  // but its colour is 0xAARRGGBB, and not premultiplied
};

// The images must outlive the glyphs.
void setGlyphs(NodeStore& nodes, const gfx::ImageStore& images, Slot label,
               std::span<const Glyph> glyphs);
// Hides the glyphs until they are made again.
void dropGlyphs(NodeStore& nodes, Slot label);

}  // namespace quadrille
