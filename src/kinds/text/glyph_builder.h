// Turns a label's glyphs into meshes of quads. A mesh keeps spare quads, so that text of a slightly
// different length takes the same cells and indices, and nothing is packed again.
#pragma once

#include "kinds/text/label.h"
#include "scene/stores.h"

namespace quadrille {

// As JavaScript writes it.
struct Glyph {
    gfx::ImageId image;
    uint32_t color = UINT32_MAX;  // 0xAARRGGBB, not premultiplied
    glm::vec4 place{};            // left, top, right, bottom, in the label's space
    glm::vec4 texels{};           // the same, in the image
    // For a distance field: 1 if it has one channel and 2 if three, and the texels that its values
    // span, which is negative if they fall inwards.
    glm::vec2 field{};
    glm::vec2 edge{};  // texels by which a field's edge is moved out, and over which it fades
};

// The images must outlive the glyphs.
void setGlyphs(NodeStore& nodes, const gfx::ImageStore& images, Slot label,
               std::span<const Glyph> glyphs);
// Hides the glyphs until they are made again. With `keepsRoom`, their images must stay alive.
void dropGlyphs(NodeStore& nodes, Slot label, bool keepsRoom);

}  // namespace quadrille
