#include "kinds/text/bitmap_glyphs.h"

#include <glm/packing.hpp>
#include <numbers>

#include "kinds/text/stamp.h"

namespace quadrille {
namespace {

using Coat = GlyphList::Coat;

constexpr int kStrokeCopies = 8;

}  // namespace

glm::uvec4 BitmapPen::colorsOf(const Box& place) const {
    if (!span.gradient) return glm::uvec4(toPixel(span.color));
    const auto at = [&](double x, double y) {
        return span.gradient->colorAt(glm::dvec2(x, y) - corner);
    };
    return {at(place.low.x, place.low.y), at(place.high.x, place.low.y),
            at(place.low.x, place.high.y), at(place.high.x, place.high.y)};
}

// Pictures keep to the font's own pixels. A field is sharp anywhere.
glm::dvec2 BitmapPen::snapped(glm::dvec2 point) const {
    return face.field.x > 0 ? point : glm::floor(point / grain + 0.5) * grain;
}

void BitmapPen::addGlyph(const BitmapGlyph& glyph, const gfx::Image& page, glm::dvec2 start) const {
    const bool isField = face.field.x > 0;
    const glm::dvec4 own = glm::dvec4(glyph.place) * grain;
    const auto placeFrom = [&](glm::dvec2 point) {
        // Its top is snapped, as its baseline may lie between two of its pixels.
        const glm::dvec2 ascent(0, face.extent.ascent * grain);
        point = snapped(point - ascent) + ascent;
        return Box{point + glm::dvec2(own.x, own.y), point + glm::dvec2(own.z, own.w)};
    };
    const auto add = [&](Coat coat, const Box& place, glm::uvec4 colors, glm::vec2 edge) {
        out.add(coat, page.sheet ? page.sheet : glyph.image, place,
                {.texels = glyph.texels + glm::vec4(page.offset, page.offset),
                 .colors = colors,
                 .field = isField ? glm::packHalf2x16(face.field) : 0,
                 .edge = isField ? glm::packHalf2x16(edge) : 0});
    };
    // Outside its range a field is flat, so an edge can go only so far.
    const double spread = std::min(span.stroke.width / 2 / grain, 0.4 * std::abs(face.field.y));
    if (span.shadow.isVisible()) {
        // A ramp this long rises as steeply as a Gaussian's edge.
        const double fade =
            std::min<double>(2.5 * span.shadow.blur / grain, std::abs(face.field.y));
        add(Coat::Shadow, placeFrom(start + glm::dvec2(span.shadow.offset)),
            glm::uvec4(toPixel(span.shadow.color)), {spread, fade});
    }
    // Pictures cannot be widened, so their stroke is a ring of copies.
    for (int copy = 0; span.stroke.width > 0 && copy < (isField ? 1 : kStrokeCopies); ++copy) {
        const glm::dvec2 offset = unitVector(2 * std::numbers::pi * copy / kStrokeCopies) *
                                  (isField ? 0.0 : span.stroke.width / 2.0);
        add(Coat::Stroke, placeFrom(start + offset), glm::uvec4(toPixel(span.stroke.color)),
            {spread, 0});
    }
    const Box place = placeFrom(start);
    add(Coat::Fill, place, colorsOf(place), {});
}

void BitmapPen::addRule(const Box& place, const GlyphPicture& stripe) const {
    const glm::dvec2 low = snapped(place.low);
    const Box fill{low, low + glm::max(snapped(place.size()), grain)};
    const Box stroke = fill.grown(snapped(glm::dvec2(span.stroke.width / 2)));
    const auto add = [&](Coat coat, const Box& box, glm::uvec4 colors) {
        out.add(coat, stripe.image, box,
                {.texels = glm::vec4(stripe.corner + 1, stripe.corner + 2), .colors = colors});
    };
    if (span.shadow.isVisible()) {
        add(Coat::Shadow, fill.transformed(translation(snapped(span.shadow.offset))),
            glm::uvec4(toPixel(span.shadow.color)));
    }
    if (span.stroke.width > 0) add(Coat::Stroke, stroke, glm::uvec4(toPixel(span.stroke.color)));
    add(Coat::Fill, fill, colorsOf(fill));
}

}  // namespace quadrille
