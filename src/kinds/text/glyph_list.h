// Gathers one label's glyphs, and puts them in its RenderData.
#pragma once

#include "kinds/text/glyph_atlas.h"
#include "scene/render_data.h"

namespace quadrille {

class GlyphList {
public:
    // In the order in which they are drawn.
    enum class Coat : uint8_t { Shadow, Stroke, Fill };

    // What lies outside `crop` is cut away.
    void start(const Box& crop);
    // `quad` has all but its place.
    void add(Coat coat, gfx::ImageId image, const Box& place, const GlyphQuad& quad);
    // Its corner is in texels, of which there are `scale` to a unit.
    void add(Coat coat, const GlyphPicture& picture, glm::dvec2 corner, double scale,
             uint32_t color);

    size_t size() const;
    // The bounds start at a multiple of `grain`, as the shader moves that corner to a whole pixel.
    void finish(RenderData& data, double grain) const;

private:
    struct Glyph {
        gfx::ImageId image;
        GlyphQuad quad;
    };

    std::array<std::vector<Glyph>, 3> coats_;
    Box crop_;
    Box bounds_;
};

}  // namespace quadrille
