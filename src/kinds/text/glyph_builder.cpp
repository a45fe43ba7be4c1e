#include "kinds/text/glyph_builder.h"

namespace quadrille {
namespace {

using Coat = GlyphList::Coat;

// In pixels to an em. Smaller text cannot be read, and is drawn as bars of the same ink.
constexpr double kLeastReadable = 4;

// These are in ems, and upwards from the baseline. A canvas does not tell a font's own.
constexpr double kRuleThickness = 0.07;
constexpr double kUnderlineTop = -0.09;
constexpr double kStrikethroughTop = 0.31;
constexpr double kBarMiddle = 0.3;
constexpr double kBarReach = 0.45;
// How thick a line of letters would be with its ink pressed together.
constexpr double kBarInk = 0.23;

double rounded(double value) {
    return std::floor(value + 0.5);
}

}  // namespace

std::optional<glm::dvec2> GlyphBuilder::revealed(const TextItem& item) {
    if (item.end() <= revealedEnd_) return glm::dvec2(item.x, item.x + item.advance);
    if (item.start >= revealedEnd_) return std::nullopt;
    return typesetter_.extentOf(*label_, item, item.start, revealedEnd_);
}

bool GlyphBuilder::isReadable(const Span& span) const {
    const double size = span.font.size * label_->layout.zoom * request_.scale;
    return span.bitmap || (!request_.isRough && size >= kLeastReadable);
}

BitmapPen GlyphBuilder::penOf(uint16_t span) {
    const TextLayout& layout = label_->layout;
    const SpanMetrics& metrics = layout.spans[span];
    return {label_->rich.spans[span], fonts_.face(metrics.face), metrics.scale * layout.zoom,
            layout.corner, glyphs_};
}

// Of its baseline, in texels.
glm::dvec2 GlyphBuilder::startOf(const TextLine& line) const {
    return {rounded(line.left * request_.scale), rounded(line.baseline * request_.scale)};
}

// What is not revealed yet is painted all the same, and so is each start of a word that is one
// piece. Revealing it then asks nothing of the host, and cuts no letter in two.
void GlyphBuilder::addLetters(const TextLine& line, const TextItem& item) {
    addPiece(line, item, item.end() <= revealedEnd_);
    if (item.end() <= revealedEnd_ || label_->rich.spans[item.span].bitmap) return;
    const Segments& segments = label_->layout.segments;
    for (uint32_t end = segments.after(item.start); end < item.end(); end = segments.after(end))
        addPiece(line, typesetter_.headOf(*label_, item, end), end == revealedEnd_);
}

void GlyphBuilder::addPiece(const TextLine& line, const TextItem& item, bool isShown) {
    const Piece& piece = fonts_.piece(item.piece);
    const Span& span = label_->rich.spans[item.span];
    if (!piece.hasInk()) return;
    if (span.bitmap) {
        const gfx::Image* page = frames_.images().find(piece.glyph.image);
        if (page && isShown)
            penOf(item.span).addGlyph(piece.glyph, *page, {line.left + item.x, line.baseline});
        return;
    }
    const double scale = request_.scale;
    const glm::dvec2 start = startOf(line);
    const double grain = label_->layout.spans[item.span].scale * label_->layout.zoom;
    // As a float, so that scales a rounding apart share their pictures.
    const double density = static_cast<float>(grain * scale);
    const auto stamp = [&](double strokeWidth) {
        isComplete_ &= painter.stamp({item.piece, start + glm::dvec2(item.x * scale, 0), density,
                                      span, strokeWidth, isShown},
                                     texels_, stamps_);
    };
    if (span.stroke.width > 0) stamp(span.stroke.width / grain);
    stamp(0);
}

void GlyphBuilder::addPicture(const TextLine& line, const TextItem& item) {
    const SpriteFrame* frame = frames_.find(label_->rich.spans[item.span].picture.frame);
    if (!frame) return;
    const TextLayout& layout = label_->layout;
    const Box& own = layout.spans[item.span].picture;
    const double grain = label_->followsScale ? 1 / request_.scale : penOf(0).grain;
    const glm::dvec2 corner = glm::dvec2(line.left + item.x, line.baseline) + own.low * layout.zoom;
    const Affine toLabel =
        scaleAndMove(own.size() * layout.zoom, glm::floor(corner / grain + 0.5) * grain);
    glyphs_.add(Coat::Fill, frame->image, frame->stored.transformed(toLabel),
                {.texels = frame->picture().corners});
}

void GlyphBuilder::addRule(const TextLine& line, uint16_t index, glm::dvec2 extent, double height) {
    const Span& span = label_->rich.spans[index];
    const double em = span.font.size * label_->layout.zoom;
    const Box place{{extent.x, -height * em}, {extent.y, (kRuleThickness - height) * em}};
    if (span.bitmap) {
        return penOf(index).addRule(place.transformed(translation({line.left, line.baseline})),
                                    atlas_.stripe());
    }
    const double scale = request_.scale;
    const glm::dvec2 start = startOf(line);
    const glm::dvec2 low = start + glm::floor(place.low * scale + 0.5);
    const Box fill{low,
                   {start.x + rounded(extent.y * scale),
                    low.y + std::max(1.0, rounded(place.size().y * scale))}};
    const auto add = [&](const Box& box, uint32_t color, bool isStroke) {
        if (!box.overlaps(texels_)) return;
        stamps_.push_back({box & texels_, 0, {}, &span, toPixel(color), isStroke});
    };
    if (span.stroke.width > 0)
        add(fill.grown(glm::dvec2(rounded(span.stroke.width / 2 * scale))), span.stroke.color,
            true);
    add(fill, span.color, false);
}

// It fades over a pixel or more each way from its middle, so it has the same ink wherever it lies.
// `inked` is the part of its length that is not spaces.
void GlyphBuilder::addBar(const TextLine& line, const Span& span, glm::dvec2 extent, double inked) {
    const double em = span.font.size * label_->layout.zoom;
    const glm::dvec2 middle(line.left + (extent.x + extent.y) / 2, line.baseline - kBarMiddle * em);
    const glm::dvec2 own((extent.y - extent.x) / 2, kBarReach * em);
    const glm::dvec2 reach = glm::max(own, glm::dvec2(0.5, 1) / request_.scale);
    const double ink = std::max(inked / 2, 0.0) / reach.x * kBarInk * em / reach.y;
    const uint32_t color = span.gradient ? span.gradient->colorAt(middle - label_->layout.corner)
                                         : toPixel(span.color);
    const GlyphPicture& stripe = atlas_.stripe();
    glyphs_.add(Coat::Fill, stripe.image, {middle - reach, middle + reach},
                {.texels = glm::vec4(stripe.corner, stripe.corner) + glm::vec4(1, 0.5, 2, 2.5),
                 .colors = glm::uvec4(packColor(unpackBytes(color) * static_cast<float>(ink)))});
}

// Its items have one span and one direction, so they lie side by side.
void GlyphBuilder::addRun(const TextLine& line, std::span<const TextItem> run) {
    const Span& span = label_->rich.spans[run[0].span];
    const bool hasLetters = isReadable(span);
    const double overhang = label_->layout.overhang;
    // Along the line, the run and its last word.
    Box whole;
    Box word;
    double inked = 0;
    const auto endWord = [&] {
        if (!word.containsNothing()) addBar(line, span, {word.low.x, word.high.x}, inked);
        word = {};
        inked = 0;
    };
    for (const TextItem& item : run) {
        const double left = line.left + item.x;
        if (left - overhang > request_.area.high.x ||
            left + item.advance + overhang < request_.area.low.x)
            continue;
        const std::optional<glm::dvec2> extent = revealed(item);
        const Box along = extent ? Box{{extent->x, 0}, {extent->y, 0}} : Box{};
        if (item.role == ItemRole::Picture) {
            if (extent) addPicture(line, item);
            continue;
        }
        whole |= along;
        if (hasLetters) {
            if (item.piece != kNoPiece) addLetters(line, item);
        } else if (item.role == ItemRole::Space) {
            if (item.advance * request_.scale > 0.5) endWord();
        } else if (extent) {
            word |= along;
            inked += extent->y - extent->x;
        }
    }
    endWord();
    if (!hasLetters || !(whole.low.x < whole.high.x)) return;
    const glm::dvec2 extent(whole.low.x, whole.high.x);
    if (span.hasUnderline) addRule(line, run[0].span, extent, kUnderlineTop);
    if (span.hasStrikethrough) addRule(line, run[0].span, extent, kStrikethroughTop);
}

void GlyphBuilder::addLine(const TextLine& line) {
    stamps_.clear();
    for (std::span rest = label_->layout.shownItemsOf(line); !rest.empty();) {
        const auto isAlike = [&](const TextItem& item) {
            return item.span == rest[0].span && item.level == rest[0].level;
        };
        const std::span run(rest.begin(), std::ranges::find_if_not(rest, isAlike));
        addRun(line, run);
        rest = rest.subspan(run.size());
    }
    const double scale = request_.scale;
    const Box area{request_.area.low * scale, request_.area.high * scale};
    if (isComplete_) compositor_.addLine(stamps_, {scale, area, label_->layout.corner});
}

bool GlyphBuilder::build(Label& label, const Request& request, RenderData& data) {
    typesetter_.refresh(label);
    const TextLayout& layout = label.layout;
    label_ = &label;
    request_ = request;
    isComplete_ = true;
    revealedEnd_ = UINT32_MAX;
    if (label.visibleCharacters < label.rich.text.size()) {
        const std::span characters = typesetter_.charactersOf(label);
        if (label.visibleCharacters < characters.size() - 1)
            revealedEnd_ = characters[label.visibleCharacters];
    }
    // A shadow may fall in the area from outside it.
    Box casting = request.area;
    for (const Span& span : label.rich.spans) {
        const glm::dvec2 offset = span.shadow.offset;
        if (span.shadow.isVisible()) casting |= request.area.transformed(translation(-offset));
    }
    texels_ = Box{glm::floor(casting.low * request.scale), glm::ceil(casting.high * request.scale)};
    if (request.area != label.reach) texels_ = texels_.grown(glm::dvec2(GlyphAtlas::kTileSide));

    const double grain = label.followsScale ? 1 / request.scale : penOf(0).grain;
    glyphs_.start({glm::floor(layout.crop.low / grain + 0.5) * grain,
                   glm::floor(layout.crop.high / grain + 0.5) * grain});
    for (const TextLine& line : layout.lines) {
        if (line.top - layout.overhang > request.area.high.y) break;
        if (line.bottom + layout.overhang >= request.area.low.y) addLine(line);
    }
    work += text_work::kLabel + text_work::kQuad * static_cast<double>(glyphs_.size());
    if (!isComplete_) return false;
    glyphs_.finish(data, grain);
    return true;
}

}  // namespace quadrille
