// Text that has been cut into pieces and lines, and placed in its label's space.
#pragma once

#include "kinds/text/font_cache.h"
#include "kinds/text/rich_text.h"
#include "kinds/text/segmenter.h"

namespace quadrille {

enum class ItemRole : uint8_t {
    Letters,
    Picture,
    Space,
    Newline,
    Added,  // a hyphen or an ellipsis, which stands for no text
};

// A piece, a space or a picture, in its place.
struct TextItem {
    PieceId piece = kNoPiece;
    uint32_t start = 0;  // in UTF-16 units
    float x = 0;         // of its left side, from its line's
    float advance = 0;   // with its spacing
    float kerning = 0;   // before it, unless it starts a line
    uint16_t length = 0;
    uint16_t span = 0;
    uint8_t level = 0;
    ItemRole role = ItemRole::Letters;

    uint32_t end() const { return start + length; }
    bool isRightToLeft() const { return (level & 1U) != 0; }
};

struct TextLine {
    enum class Ending : uint8_t { Wrap, Paragraph, Hyphen, Ellipsis, Dots };

    // Its items, in the order of the text. Those from `shownEnd` on hang outside it.
    uint32_t first = 0;
    uint32_t shownEnd = 0;
    uint32_t end = 0;
    uint32_t start = 0;  // its first unit
    Ending ending = Ending::Wrap;
    uint8_t level = 0;  // of its paragraph
    double left = 0;
    double width = 0;
    double top = 0;
    double baseline = 0;
    double bottom = 0;
};

// What follows from a span's font, before any shrinking.
struct SpanMetrics {
    FaceId face = 0;
    double scale = 1;  // units to a pixel of the face
    // How far it makes its line reach from the baseline.
    double above = 0;
    double below = 0;
    Box picture;  // from its start on the baseline
};

struct TextLayout {
    Segments segments;
    std::vector<SpanMetrics> spans;
    std::vector<TextItem> items;
    std::vector<TextLine> lines;

    bool isOrdered = true;  // by the levels of its segments
    double zoom = 1;        // by which it was shrunk to fit; items and lines have had it applied
    glm::dvec2 corner{};    // of the frame that the lines are aligned in
    Box box;                // of its lines
    Box crop;
    double overhang = 0;  // how far outside its item anything may draw

    std::span<const TextItem> itemsOf(const TextLine& line) const {
        return std::span(items).subspan(line.first, line.end - line.first);
    }
    std::span<const TextItem> shownItemsOf(const TextLine& line) const {
        return itemsOf(line).first(line.shownEnd - line.first);
    }
};

}  // namespace quadrille
