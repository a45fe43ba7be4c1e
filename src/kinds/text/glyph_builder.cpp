#include "kinds/text/glyph_builder.h"

#include "core/color.h"

namespace quadrille {

void setGlyphs(NodeStore& nodes, const gfx::ImageStore& images, Slot label,
               std::span<const Glyph> glyphs) {
    RenderData& data = nodes.editRenderData(label);
    const auto boundImage = [&](const Glyph& glyph) {
        const gfx::ImageId sheet = images.find(glyph.image)->sheet;
        return sheet ? sheet : glyph.image;
    };
    data.clear();
    data.glyphs = Glyphs::Pictures;
    for (size_t count = 0; !glyphs.empty(); glyphs = glyphs.subspan(count)) {
        const gfx::ImageId image = boundImage(glyphs[0]);
        for (count = 1; count < glyphs.size() && boundImage(glyphs[count]) == image;) ++count;

        std::vector<GlyphQuad>& quads = data.addList(image).glyphs;
        // With room to spare, so that slightly longer text allocates nothing.
        reserveAtLeast(quads, (count + 3) / 4 * 4);
        for (const Glyph& glyph : glyphs.first(count)) {
            GlyphQuad& quad = quads.emplace_back(glyph.quad);
            const glm::vec2 offset = images.find(glyph.image)->offset;
            quad.texels += glm::vec4(offset, offset);
            quad.color = packColor(premultiply(unpackColor(quad.color)));
            data.bounds |= {{quad.place.x, quad.place.y}, {quad.place.z, quad.place.w}};
            if (quad.field.x > 0) data.glyphs = Glyphs::Fields;
        }
    }
    nodes.markDirty(label, dirty::kContent);
}

void dropGlyphs(NodeStore& nodes, Slot label) {
    nodes.editRenderData(label).clear();
    nodes.edit<Label>(label).scale = 0;
}

}  // namespace quadrille
