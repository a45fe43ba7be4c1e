// Labels, bitmap fonts, and the browser's part in text, which is in web/kinds/text/text-host.ts.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "kinds/text/label_assembler.h"
#include "kinds/text/text_queries.h"
#include "page.h"
#include "spare_memory.h"

// clang-format off
EM_JS(void, hostSegment, (const char16_t* text, size_t length, uint8_t* out), {
    Module['callbacks'].segmentWord(text, length, out);
});
EM_JS(void, hostFindLevels, (const char16_t* text, size_t length, uint8_t* out), {
    Module['callbacks'].findLevels(text, length, out);
});
EM_JS(void, hostMeasureFont, (uint32_t font, double size), {
    Module['callbacks'].measureFont(font, size);
});
EM_JS(void, hostMeasure, (uint32_t font, double size, const char16_t* text, size_t length, bool rtl), {
    Module['callbacks'].measureText(font, size, text, length, rtl);
});
EM_JS(bool, hostDrawsApart, (uint32_t font, uint32_t first, uint32_t second), {
    return Module['callbacks'].drawsApart(font, first, second);
});
EM_JS(void, hostPaint, (uint32_t font, double size, const char16_t* text, size_t length, bool rtl,
                        uint32_t color, double strokeWidth, uint32_t join), {
    Module['callbacks'].paintText(font, size, text, length, rtl, color, strokeWidth, join);
});
EM_JS(void, hostTakePixels, (int width, int height, uint32_t* out), {
    Module['callbacks'].takeTextPixels(width, height, out);
});
EM_JS(void, hostReportLoss, (uint32_t slot, bool isFont), {
    Module['callbacks'].reportTextLoss(slot, isFont);
});
// clang-format on

namespace quadrille {
namespace {

class BrowserText final : public TextHost {
public:
    void segment(Text word, std::span<uint8_t> flags) override {
        hostSegment(word.data(), word.size(), flags.data());
    }
    void findLevels(Text paragraph, std::span<uint8_t> levels) override {
        hostFindLevels(paragraph.data(), paragraph.size(), levels.data());
    }
    FontExtent measureFont(HostFont font) override {
        hostMeasureFont(font.id, font.size);
        return {results_[0], results_[1]};
    }
    TextMetrics measure(HostFont font, Text text, bool isRightToLeft) override {
        hostMeasure(font.id, font.size, text.data(), text.size(), isRightToLeft);
        return {results_[0], {{results_[1], results_[2]}, {results_[3], results_[4]}}};
    }
    bool drawsApart(uint32_t font, char16_t first, char16_t second) override {
        return hostDrawsApart(font, first, second);
    }
    void paint(const PaintJob& job) override {
        const glm::dvec4 cell(job.corner, job.size);
        results_ = {cell.x, cell.y, cell.z, cell.w, job.origin.x, job.origin.y, job.density};
        hostPaint(job.font.id, job.font.size, job.text.data(), job.text.size(), job.isRightToLeft,
                  job.color, job.strokeWidth, static_cast<uint32_t>(job.join));
    }
    void takePixels(glm::ivec2 size, uint32_t* pixels) override {
        hostTakePixels(size.x, size.y, pixels);
    }
    void reportLoss(Slot label, bool isFont) override { hostReportLoss(label, isFont); }

private:
    std::array<double, 8>& results_ = page().results;
};

LabelAssembler& labels() {
    static BrowserText host;
    static LabelAssembler shared(host, page().nodes, page().frames);
    return shared;
}

Label& labelOf(uint32_t node) {
    return page().nodes.data<Label>(slotOf(node));
}

// The spans for the next setLabelStyle. The functions that follow addSpan add to the last.
std::vector<Span>& staged() {
    static std::vector<Span> spans;
    return spans;
}

void addSpan(uint32_t index, uint32_t start, uint32_t font, uint32_t bitmap, double size,
             double lineHeight, int32_t color, float letterSpacing, float wordSpacing, bool kerns,
             bool hasUnderline, bool hasStrikethrough) {
    staged().resize(index);
    staged().push_back({start,
                        {bitmap},
                        {font, size},
                        lineHeight,
                        letterSpacing,
                        wordSpacing,
                        kerns,
                        hasUnderline,
                        hasStrikethrough,
                        static_cast<uint32_t>(color)});
}

// Its colours are in the scratch memory, as RGBA that is not premultiplied.
void setSpanGradient(bool isRadial, double x, double y, double alongX, double alongY) {
    auto gradient = std::make_shared<TextGradient>();
    gradient->isRadial = isRadial;
    gradient->fromText =
        invert(Affine({alongX, alongY}, {-alongY, alongX}, {x, y})).value_or(Affine(0.0));
    gradient->hash = hashOf(0, isRadial, x, y, alongX, alongY);
    for (size_t i = 0; i < TextGradient::kSteps; ++i) {
        gradient->colors[i] = packColor(premultiply(unpackBytes(page().scratch[i])));
        gradient->hash = mixHash(gradient->hash + 1, gradient->colors[i]);
    }
    staged().back().gradient = std::move(gradient);
}

// A limit of -1 is none.
void setLabelStyle(uint32_t node, double maxWidth, double maxHeight, int32_t maxLines,
                   double anchorX, double anchorY, uint32_t align, uint32_t overflow) {
    Label& label = labelOf(node);
    const auto limit = [](double value) { return value < 0 ? Box::kFar : value; };
    label.generation = 0;
    label.hasReportedLoss = false;
    label.rich.spans = staged();
    label.rich.frame = {{limit(maxWidth), limit(maxHeight)},
                        {anchorX, anchorY},
                        static_cast<uint32_t>(maxLines),
                        static_cast<TextAlign>(align),
                        static_cast<Overflow>(overflow)};
}

// The text is in the scratch memory.
void layOutLabel(uint32_t node, uint32_t length) {
    std::u16string& text = labelOf(node).rich.text;
    if (length > text.capacity()) requireSpareMemory();
    text.assign(reinterpret_cast<const char16_t*>(page().scratch.data()), length);
    labels().layOut(slotOf(node));
}

// False if it contains nothing.
bool leaveBox(const Box& box) {
    page().results = {box.low.x, box.low.y, box.size().x, box.size().y};
    return !box.containsNothing();
}

// Leaves its first unit, the end of what it shows, and its TextLine::Ending. False past the last.
bool describeLine(uint32_t node, uint32_t index) {
    const TextLayout& layout = labelOf(node).layout;
    if (index >= layout.lines.size()) return false;
    const TextLine& line = layout.lines[index];
    const std::span items = layout.shownItemsOf(line);
    const glm::dvec3 facts(line.start, items.empty() ? line.start : items.back().end(),
                           line.ending);
    page().results = {facts.x, facts.y, facts.z};
    return true;
}

TextQueries queriesOf(uint32_t node) {
    return {labels().typesetter, labelOf(node)};
}

// As web/kinds/text/bitmap-font.ts writes them.
struct GivenGlyph {
    double code, image;
    glm::dvec2 corner, size, offset;
    double advance;
};
struct GivenKerning {
    double first, second, amount;
};

// The scratch memory has its glyphs, and then its kerning.
uint32_t createBitmapFont(double size, double lineHeight, double base, float fieldKind, float range,
                          uint32_t page0, uint32_t glyphCount, uint32_t pairCount) {
    BitmapFont font{size, {base, lineHeight - base}, {fieldKind, range}, {page0}};
    const auto* glyphs = reinterpret_cast<const GivenGlyph*>(page().scratch.data());
    const auto codeOf = [](double code) {
        return static_cast<char32_t>(static_cast<int64_t>(code));
    };
    for (const auto& [code, image, corner, extent, offset, advance] :
         std::span(glyphs, glyphCount)) {
        const glm::dvec2 start = offset - glm::dvec2(0, base);
        font.glyphs.add(codeOf(code), {{static_cast<uint32_t>(image)},
                                       {corner, corner + extent},
                                       {start, start + extent},
                                       static_cast<float>(advance)});
    }
    const auto* pairs = reinterpret_cast<const GivenKerning*>(glyphs + glyphCount);
    for (const auto& [first, second, amount] : std::span(pairs, pairCount))
        font.kerning.add(BitmapFont::pairOf(codeOf(first), codeOf(second)),
                         static_cast<float>(amount));
    return labels().typesetter.fonts.bitmaps.add(std::move(font)).bits;
}

}  // namespace

EMSCRIPTEN_BINDINGS(text) {
    using namespace emscripten;
    enum_<TextAlign>("TextAlign")
        .value("start", TextAlign::Start)
        .value("end", TextAlign::End)
        .value("left", TextAlign::Left)
        .value("center", TextAlign::Center)
        .value("right", TextAlign::Right)
        .value("justify", TextAlign::Justify);
    enum_<Overflow>("TextOverflow")
        .value("grow", Overflow::Grow)
        .value("clamp", Overflow::Clamp)
        .value("ellipsis", Overflow::Ellipsis)
        .value("shrink", Overflow::Shrink);
    enum_<TextJoin>("TextJoin")
        .value("round", TextJoin::Round)
        .value("miter", TextJoin::Miter)
        .value("bevel", TextJoin::Bevel);
    enum_<TextLine::Ending>("LineEnding")
        .value("wrap", TextLine::Ending::Wrap)
        .value("paragraph", TextLine::Ending::Paragraph)
        .value("hyphen", TextLine::Ending::Hyphen)
        .value("ellipsis", TextLine::Ending::Ellipsis)
        .value("dots", TextLine::Ending::Dots);
    constant("UNIT_FLAG_character", unit_flag::kCharacter);
    constant("UNIT_FLAG_break", unit_flag::kBreak);
    constant("UNIT_FLAG_alone", unit_flag::kAlone);
    constant("UNIT_FLAG_complex", unit_flag::kComplex);
    constant("UNIT_FLAG_cursive", unit_flag::kCursive);
    constant("UNIT_FLAG_joined", unit_flag::kJoined);
    constant("UNIT_FLAG_rightToLeft", unit_flag::kRightToLeft);
    constant("UNIT_FLAG_invisible", unit_flag::kInvisible);
    constant("TEXT_GRADIENT_STEPS", TextGradient::kSteps);
    constant("TEXT_CANVAS_WIDTH", TextHost::kCanvasSize.x);
    constant("TEXT_CANVAS_HEIGHT", TextHost::kCanvasSize.y);
    constant("MAX_SPANS", RichText::kMaxSpans - 1);

    function("makeLabel", +[](uint32_t node) { page().nodes.setKind({node}, labels()); });
    function("addSpan", &addSpan);
    function("setSpanGradient", &setSpanGradient);
    function(
        "setSpanStroke", +[](int32_t color, float width, uint32_t join) {
            staged().back().stroke = {static_cast<uint32_t>(color), width,
                                      static_cast<TextJoin>(join)};
        });
    function(
        "setSpanShadow", +[](int32_t color, float blur, float x, float y) {
            staged().back().shadow = {static_cast<uint32_t>(color), blur, {x, y}};
        });
    function(
        "setSpanPicture", +[](uint32_t frame, float width, float height) {
            staged().back().picture = {{frame}, {width, height}};
        });
    function("setLabelStyle", &setLabelStyle);
    function("layOutLabel", &layOutLabel);
    function("layOutAllLabels", +[] { labels().layOutAll(); });
    function(
        "revealLabel", +[](uint32_t node, int32_t count) { labels().reveal(slotOf(node), count); });

    function("describeLabel", +[](uint32_t node) { return leaveBox(labelOf(node).layout.box); });
    function("describeLine", &describeLine);
    function("countCharacters", +[](uint32_t node) { return queriesOf(node).characterCount(); });
    function(
        "unitOfCharacter",
        +[](uint32_t node, uint32_t index) { return queriesOf(node).unitOf(index); });
    function(
        "describeUnits", +[](uint32_t node, uint32_t start, uint32_t end) {
            return leaveBox(queriesOf(node).boundsOf(start, end));
        });
    function(
        "characterAt", +[](uint32_t node, double x, double y) {
            return static_cast<int32_t>(queriesOf(node).characterAt({x, y}).value_or(UINT32_MAX));
        });
    function(
        "caretAt",
        +[](uint32_t node, double x, double y) { return queriesOf(node).caretAt({x, y}); });

    function(
        "describeCaret",
        +[](uint32_t node, uint32_t unit) { return leaveBox(queriesOf(node).caretBefore(unit)); });
    function(
        "endOfLine", +[](uint32_t node, uint32_t unit) { return queriesOf(node).endOfLine(unit); });

    function("createBitmapFont", &createBitmapFont);
    function(
        "destroyBitmapFont",
        +[](uint32_t font) { labels().typesetter.fonts.bitmaps.remove({font}); });
    function("glyphBytes", +[] { return static_cast<double>(labels().atlas.bytes()); });
    function("takeDestroyedGlyphSheet", +[] { return labels().atlas.takeDestroyed().bits; });
}

}  // namespace quadrille
