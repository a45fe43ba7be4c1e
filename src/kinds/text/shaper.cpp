#include "kinds/text/shaper.h"

#include "kinds/text/unicode.h"

namespace quadrille {
namespace {

using namespace unicode;
using namespace unit_flag;

// In units. It bounds the cost of cutting a piece, and the size of its picture.
constexpr uint32_t kLongestPiece = 64;
constexpr float kSpacesInTab = 4;
// In ems. Characters whose width changes by more when they are put together have changed form.
constexpr double kMostKerning = 0.1;
// How far under the baseline an inline picture stands, in ems. One an em high then sits as an
// emoji does.
constexpr double kPictureDrop = 0.125;

Box placePicture(const Span& span, const SpriteFrame* frame) {
    const glm::dvec2 own = frame ? frame->worldSize : glm::dvec2(1);
    glm::dvec2 size = span.picture.size;
    if (size.y == 0) size.y = size.x == 0 ? span.font.size : size.x * own.y / own.x;
    if (size.x == 0) size.x = size.y * own.x / own.y;
    const double bottom = kPictureDrop * span.font.size;
    return {{0, bottom - size.y}, {size.x, bottom}};
}

}  // namespace

void Shaper::measureSpans(const FrameStore& frames) {
    layout_.spans.resize(rich_.spans.size());
    for (SpanMetrics* metrics = layout_.spans.data(); const Span& span : rich_.spans) {
        const FaceId id = fonts_.findFace(span.font, span.bitmap);
        const double scale = span.font.size / fonts_.face(id).font.size;
        const auto [ascent, descent] = fonts_.face(id).extent;
        const double height = span.lineHeight > 0 ? span.lineHeight : (ascent + descent) * scale;
        const double above = (height + (ascent - descent) * scale) / 2;
        *metrics = {id, scale, above, height - above};
        if (span.picture.frame) {
            metrics->picture = placePicture(span, frames.find(span.picture.frame));
            metrics->above = -metrics->picture.low.y;
            metrics->below = metrics->picture.high.y;
        }
        ++metrics;
    }
}

void Shaper::measure(TextItem& item, Text text) {
    const SpanMetrics& metrics = layout_.spans[item.span];
    item.piece = fonts_.findPiece(metrics.face, text, item.isRightToLeft());
    item.advance = static_cast<float>(fonts_.piece(item.piece).glyph.advance * metrics.scale);
}

TextItem Shaper::partOf(const TextItem& item, uint32_t start, uint32_t end) {
    TextItem part = item;
    part.start = start;
    part.length = end - start;
    Text text = text_.substr(start, end - start);
    if ((flags_[start] | flags_[end]) & kJoined && !isBitmap(item.span)) {
        scratch_.assign(flags_[start] & kJoined ? 1 : 0, kJoiner).append(text);
        text = scratch_.append(flags_[end] & kJoined ? 1 : 0, kJoiner);
    }
    measure(part, text);
    const Span& span = rich_.spans[item.span];
    if (flags_[end] & kCharacter && !(flags_[start] & kCursive)) part.advance += span.letterSpacing;
    if (separatesWords(text_[start])) part.advance += span.wordSpacing;
    return part;
}

double Shaper::advanceBefore(const TextItem& item, uint32_t unit) {
    if (unit <= item.start) return 0;
    const double whole = partOf(item, item.start, item.end()).advance;
    if (unit >= item.end()) return whole;
    // From the far end, so that kerning goes to the character before it.
    return std::max(0.0, whole - partOf(item, unit, item.end()).advance);
}

bool Shaper::canShow(char16_t character, uint16_t span) const {
    return !isBitmap(span) || fonts_.hasBitmapGlyph(layout_.spans[span].face, character);
}

TextItem Shaper::added(char16_t character, const TextItem& after) {
    TextItem item{
        .start = after.end(), .span = after.span, .level = after.level, .role = ItemRole::Added};
    measure(item, {&character, 1});
    item.advance += rich_.spans[item.span].letterSpacing;
    return item;
}

void Shaper::add(TextItem item, std::vector<TextItem>& out) {
    if (!out.empty() && item.piece != kNoPiece && rich_.spans[item.span].kerns) {
        const TextItem& last = out.back();
        const SpanMetrics& metrics = layout_.spans[item.span];
        const bool isPlain =
            isBitmap(item.span) || (!((flags_[last.start] | flags_[item.start]) & kComplex) &&
                                    last.level == item.level && !item.isRightToLeft());
        if (isPlain && last.piece != kNoPiece && layout_.spans[last.span].face == metrics.face) {
            const double amount =
                fonts_.kerning(metrics.face, lastCodePoint(fonts_.textOf(last.piece)),
                               firstCodePoint(fonts_.textOf(item.piece)));
            item.kerning = static_cast<float>(amount * metrics.scale);
        }
    }
    out.push_back(item);
}

bool Shaper::drawsAsLetters(const TextItem& word) {
    const FaceId face = layout_.spans[word.span].face;
    for (uint32_t unit = word.start; unit < word.end(); ++unit) {
        if (flags_[unit] & kComplex) return false;
    }
    for (uint32_t unit = word.start + 1; unit < word.end(); ++unit) {
        if (!fonts_.drawsApart(face, text_[unit - 1], text_[unit])) return false;
    }
    return true;
}

// Whether the character at `next` belongs with those from `start`. As in CSS, spacing pulls apart
// neither cursive letters nor a conjunct, which Unicode may count as several characters.
bool Shaper::isInCluster(const TextItem& word, uint32_t start, uint32_t next) {
    const uint8_t shared = flags_[start] & flags_[next];
    if (shared & kCursive) return true;
    if (!(shared & kComplex)) return false;
    const FaceId face = layout_.spans[word.span].face;
    const auto advanceOf = [&](uint32_t first, uint32_t end) {
        const Text text = text_.substr(first, end - first);
        return fonts_.piece(fonts_.findPiece(face, text, word.isRightToLeft())).glyph.advance;
    };
    const uint32_t end = layout_.segments.after(next);
    const double change = advanceOf(start, end) - advanceOf(start, next) - advanceOf(next, end);
    return std::abs(change) > kMostKerning * fonts_.face(face).font.size;
}

void Shaper::addWord(const TextItem& word, std::vector<TextItem>& out) {
    const bool isSpaced = rich_.spans[word.span].letterSpacing != 0;
    if (!isBitmap(word.span) && !isSpaced && !drawsAsLetters(word))
        return add(partOf(word, word.start, word.end()), out);

    for (uint32_t start = word.start, end = 0; start < word.end(); start = end) {
        if (isBitmap(word.span)) {
            const Text code = firstCodePoint(text_.substr(start, word.end() - start));
            end = start + code.size();
            const FaceId face = layout_.spans[word.span].face;
            if (flags_[start] & kInvisible && !fonts_.hasBitmapGlyph(face, codeOf(code))) {
                out.push_back({.start = start,
                               .length = static_cast<uint16_t>(code.size()),
                               .span = word.span});
                continue;
            }
        } else {
            end = layout_.segments.after(start);
            while (end < word.end() && isInCluster(word, start, end))
                end = layout_.segments.after(end);
        }
        add(partOf(word, start, end), out);
    }
}

void Shaper::addSeparator(TextItem item, std::vector<TextItem>& out) {
    const char16_t unit = text_[item.start];
    if (isNewline(unit)) {
        item.role = ItemRole::Newline;
    } else if (unit == kObject) {
        item.role = ItemRole::Picture;
        item.advance = static_cast<float>(layout_.spans[item.span].picture.high.x);
    } else if (isSpace(unit)) {
        item.role = ItemRole::Space;
        const Span& span = rich_.spans[item.span];
        measure(item, unit == '\t' ? u" " : text_.substr(item.start, 1));
        item.advance += span.letterSpacing + (unit == kIdeographicSpace ? 0 : span.wordSpacing);
        if (unit == '\t') item.advance *= kSpacesInTab;
    }
    add(item, out);
}

uint32_t Shaper::endOfWord(const TextItem& first, uint32_t limit) const {
    const Segments& segments = layout_.segments;
    uint32_t end = first.end();
    if (flags_[first.start] & (kAlone | kInvisible)) return end;
    limit = std::min(limit, first.start + kLongestPiece);
    while (end < limit && !(flags_[end] & (kBreak | kAlone | kInvisible)) &&
           segments.levelAt(end) == segments.levelAt(first.start)) {
        end = segments.after(end);
    }
    return end;
}

// A bitmap font is not shaped, so a label in one is taken to be in the order that it is shown in,
// unless a span in a system font runs from right to left.
bool Shaper::needsOrdering() const {
    if (!isBitmap(0)) return true;
    const std::vector<Span>& spans = rich_.spans;
    for (size_t span = 1; span < spans.size(); ++span) {
        const size_t end = span + 1 < spans.size() ? spans[span + 1].start : text_.size();
        for (size_t unit = spans[span].start; unit < end && !spans[span].bitmap; ++unit) {
            if (flags_[unit] & kRightToLeft) return true;
        }
    }
    return false;
}

void Shaper::shape(std::vector<TextItem>& out) {
    const std::vector<Span>& spans = rich_.spans;
    layout_.isOrdered = needsOrdering();
    out.clear();
    uint16_t span = 0;
    for (uint32_t start = 0; start < text_.size(); start = out.back().end()) {
        while (span + 1U < spans.size() && spans[span + 1].start <= start) ++span;
        TextItem item{.start = start,
                      .length = static_cast<uint16_t>(layout_.segments.after(start) - start),
                      .span = span,
                      .level = layout_.isOrdered ? layout_.segments.levelAt(start) : uint8_t{0}};
        const char16_t unit = text_[start];
        const bool isHidden =
            unit == kSoftHyphen || (flags_[start] & kInvisible && !isBitmap(span));
        if (isHidden || isSpace(unit) || isNewline(unit) ||
            (unit == kObject && spans[span].picture.frame)) {
            addSeparator(item, out);
            continue;
        }
        const uint32_t limit = span + 1U < spans.size() ? spans[span + 1].start : text_.size();
        item.length = endOfWord(item, limit) - start;
        addWord(item, out);
    }
}

}  // namespace quadrille
