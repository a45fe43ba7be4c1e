// Turns the stamps of one line into glyphs. Plain letters are a quad each. Strokes overlap their
// neighbours, and that would show as a label faded, so a line that has any is first composed into
// one picture. So are gradients and soft shadows. That needs nothing of the host.
#pragma once

#include "kinds/text/blur.h"
#include "kinds/text/glyph_list.h"
#include "kinds/text/stamp.h"

namespace quadrille {

class Compositor {
public:
    // How a label's texels lie.
    struct Grid {
        double scale;       // texels to a unit
        Box area;           // that is needed, in texels
        glm::dvec2 corner;  // of the text, in units
    };

    Compositor(GlyphAtlas& atlas, GlyphList& out, double& work)
        : atlas_(atlas), out_(out), work_(work) {}

    void addLine(std::span<const Stamp> stamps, const Grid& grid);

private:
    struct Coating {
        GlyphList::Coat coat;
        const TextShadow* shadow;  // null for the text itself
        glm::dvec2 offset;
    };

    void addQuads(std::span<const Stamp> stamps, const Coating& coating);
    void addComposed(std::span<const Stamp> stamps, const Coating& coating);
    uint64_t keyOf(std::span<const Stamp> stamps, const Box& box, uint64_t key) const;
    void compose(std::span<const Stamp> stamps, const Box& box, bool isShadow);
    void draw(const Stamp& stamp, const Box& box, bool isShadow);

    GlyphAtlas& atlas_;
    GlyphList& out_;
    double& work_;
    Grid grid_{};
    std::vector<uint32_t> pixels_;
    Blur blur_;
};

}  // namespace quadrille
