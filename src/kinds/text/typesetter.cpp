#include "kinds/text/typesetter.h"

#include "kinds/text/line_placer.h"
#include "kinds/text/line_wrapper.h"

namespace quadrille {
namespace {

constexpr size_t kMostCachedBytes = 4 << 20;
// In ems below the baseline. No underline reaches further.
constexpr double kRuleDepth = 0.2;

double overhangOf(const Span& span, const SpanMetrics& metrics, const Face& face, double zoom) {
    const double height = (face.extent.ascent + face.extent.descent) * metrics.scale;
    // Marks and swashes reach outside their line.
    const double letters = 1.5 * std::max(span.font.size, height) + std::abs(span.letterSpacing);
    const double stroke = span.stroke.width * strokeReach(span.stroke.join);
    return letters * zoom + stroke + glm::length(span.shadow.offset) + 3.0 * span.shadow.blur;
}

}  // namespace

void Typesetter::layOut(Label& label) {
    const RichText& rich = label.rich;
    TextLayout& layout = label.layout;
    // If memory runs out, the label is left to be laid out again.
    label.generation = 0;
    label.characters.clear();
    segmenter_.segment(rich.text, layout.segments);
    Shaper shaper(fonts, rich, layout, scratch_);
    shaper.measureSpans(frames_);
    shaper.shape(shaped_);
    LineWrapper(shaper, rich, shaped_, layout).fit();
    placeLines(rich, layout, order_);

    layout.overhang = 0;
    label.followsScale = false;
    for (size_t i = 0; i < rich.spans.size(); ++i) {
        const SpanMetrics& metrics = layout.spans[i];
        layout.overhang =
            std::max(layout.overhang,
                     overhangOf(rich.spans[i], metrics, fonts.face(metrics.face), layout.zoom));
        label.followsScale |= !rich.spans[i].bitmap;
    }
    label.reach = layout.box.grown(glm::dvec2(layout.overhang));
    label.generation = generation_;
}

void Typesetter::forgetIfLarge() {
    if (fonts.bytes() + segmenter_.bytes() > kMostCachedBytes) forget(false);
}

void Typesetter::forget(bool haveFontsChanged) {
    fonts.clear(haveFontsChanged);
    segmenter_.clear();
    ++generation_;
}

std::span<const uint32_t> Typesetter::charactersOf(Label& label) {
    refresh(label);
    if (label.characters.empty()) {
        const std::vector<uint8_t>& flags = label.layout.segments.flags;
        reserveAtLeast(label.characters, flags.size());
        for (uint32_t unit = 0; unit < flags.size(); ++unit) {
            if (flags[unit] & unit_flag::kCharacter) label.characters.push_back(unit);
        }
    }
    return label.characters;
}

glm::dvec2 Typesetter::extentOf(Label& label, const TextItem& item, uint32_t start, uint32_t end) {
    Shaper shaper(fonts, label.rich, label.layout, scratch_);
    const auto before = [&](uint32_t unit) {
        if (unit >= item.end()) return double{item.advance};
        return shaper.advanceBefore(item, unit) * label.layout.zoom;
    };
    const glm::dvec2 along(start <= item.start ? 0 : before(start), before(end));
    return double{item.x} +
           (item.isRightToLeft() ? double{item.advance} - glm::dvec2(along.y, along.x) : along);
}

Box Typesetter::inkOf(Label& label) {
    refresh(label);
    const TextLayout& layout = label.layout;
    Box ink;
    for (const TextLine& line : layout.lines) {
        for (const TextItem& item : layout.shownItemsOf(line)) {
            if (item.piece == kNoPiece) continue;
            const Span& span = label.rich.spans[item.span];
            const glm::dvec4 place = glm::dvec4(fonts.piece(item.piece).glyph.place) *
                                     layout.spans[item.span].scale * layout.zoom;
            const glm::dvec2 start(line.left + item.x, line.baseline);
            Box letters{start + glm::dvec2(place.x, place.y), start + glm::dvec2(place.z, place.w)};
            if (span.hasUnderline || span.hasStrikethrough)
                letters |= {start, start + glm::dvec2(item.advance,
                                                      kRuleDepth * span.font.size * layout.zoom)};
            letters = letters.grown(glm::dvec2(span.stroke.width * strokeReach(span.stroke.join)));
            ink |= letters;
            if (span.shadow.isVisible())
                ink |= letters.transformed(translation(span.shadow.offset))
                           .grown(glm::dvec2(3 * span.shadow.blur));
        }
    }
    ink |= layout.box;
    return ink & layout.crop;
}

TextItem Typesetter::headOf(Label& label, const TextItem& item, uint32_t end) {
    TextItem head = Shaper(fonts, label.rich, label.layout, scratch_).partOf(item, item.start, end);
    head.advance *= static_cast<float>(label.layout.zoom);
    if (item.isRightToLeft()) head.x += item.advance - head.advance;
    return head;
}

}  // namespace quadrille
