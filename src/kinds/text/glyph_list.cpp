#include "kinds/text/glyph_list.h"

namespace quadrille {

void GlyphList::start(const Box& crop) {
    for (std::vector<Glyph>& coat : coats_) coat.clear();
    crop_ = crop;
    bounds_ = {};
}

void GlyphList::add(Coat coat, gfx::ImageId image, const Box& place, const GlyphQuad& quad) {
    const Box shown = place & crop_;
    if (!shown.hasArea() || !image) return;
    bounds_ |= shown;
    GlyphQuad& added = coats_[static_cast<size_t>(coat)].emplace_back(image, quad).quad;
    added.place = glm::vec4(shown.low, shown.high);
    if (shown == place) return;
    const glm::dvec4 texels = quad.texels;
    const auto texelAt = [&](glm::dvec2 point) {
        const glm::dvec2 share = (point - place.low) / place.size();
        return glm::mix(glm::dvec2(texels.x, texels.y), glm::dvec2(texels.z, texels.w),
                        texels.z < texels.x ? glm::dvec2(share.y, share.x) : share);
    };
    added.texels = glm::vec4(texelAt(shown.low), texelAt(shown.high));
}

void GlyphList::add(Coat coat, const GlyphPicture& picture, glm::dvec2 corner, double scale,
                    uint32_t color) {
    const glm::ivec2 size = picture.pixels.size;
    add(coat, picture.image, {corner / scale, (corner + glm::dvec2(size)) / scale},
        {.texels = glm::vec4(picture.corner, picture.corner + size), .colors = glm::uvec4(color)});
}

size_t GlyphList::size() const {
    return coats_[0].size() + coats_[1].size() + coats_[2].size();
}

void GlyphList::finish(RenderData& data, double grain) const {
    data.clear();
    data.glyphs = Glyphs::Pictures;
    data.isRich = false;
    TriangleList* list = nullptr;
    for (const std::vector<Glyph>& coat : coats_) {
        for (const auto& [image, quad] : coat) {
            if (!list || list->image != image) list = &data.addList(image);
            // With room to spare, so that slightly longer text allocates nothing.
            if (data.lists.items().size() == 1) reserveAtLeast(list->glyphs, (size() + 7) / 4 * 4);
            list->glyphs.push_back(quad);
            if (quad.field != 0) data.glyphs = Glyphs::Fields;
            data.isRich |= quad.colors != glm::uvec4(quad.colors.x);
        }
    }
    if (list) data.bounds = {glm::floor(bounds_.low / grain + 1e-6) * grain, bounds_.high};
}

}  // namespace quadrille
