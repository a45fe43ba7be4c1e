// Cuts a label's text into measured pieces. A word becomes single letters if the font draws each
// pair of them the same apart, so most new words need nothing of the host. Any other word is one
// piece, but for a change of style or direction, where joiners keep the forms of cursive letters.
#pragma once

#include "kinds/text/text_layout.h"

namespace quadrille {

class Shaper {
public:
    // The layout has its segments.
    Shaper(FontCache& fonts, const RichText& rich, TextLayout& layout, std::u16string& scratch)
        : fonts_(fonts),
          rich_(rich),
          text_(rich.text),
          layout_(layout),
          flags_(layout.segments.flags),
          scratch_(scratch) {}

    void measureSpans(const FrameStore& frames);
    void shape(std::vector<TextItem>& out);

    // Some whole characters of an item.
    TextItem partOf(const TextItem& item, uint32_t start, uint32_t end);
    // How much of an item's advance lies before one of its characters, before any shrinking.
    double advanceBefore(const TextItem& item, uint32_t unit);
    // A hyphen or an ellipsis, in the style of an item and at its end.
    TextItem added(char16_t character, const TextItem& after);
    bool canShow(char16_t character, uint16_t span) const;

private:
    bool isBitmap(uint16_t span) const { return static_cast<bool>(rich_.spans[span].bitmap); }
    void measure(TextItem& item, Text text);
    uint32_t endOfWord(const TextItem& first, uint32_t limit) const;
    bool drawsAsLetters(const TextItem& word);
    bool isInCluster(const TextItem& word, uint32_t start, uint32_t next);
    bool needsOrdering() const;
    void addWord(const TextItem& word, std::vector<TextItem>& out);
    void addSeparator(TextItem item, std::vector<TextItem>& out);
    void add(TextItem item, std::vector<TextItem>& out);

    FontCache& fonts_;
    const RichText& rich_;
    const Text text_;
    TextLayout& layout_;
    const std::vector<uint8_t>& flags_;
    std::u16string& scratch_;
};

}  // namespace quadrille
