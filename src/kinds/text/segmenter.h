// Finds the characters, line breaks and directions of text. As in browsers, a line may always break
// after a space, so each word can be looked at alone, and the host is asked about it only once.
#pragma once

#include "kinds/text/text_host.h"

namespace quadrille {

// Room that each list of a label keeps, so that slightly longer text allocates nothing.
inline constexpr size_t kSpareUnits = 4;

struct Segments {
    // Each has an entry for every unit, and one for the end.
    std::vector<uint8_t> flags;   // bits from unit_flag
    std::vector<uint8_t> levels;  // empty if all are zero; a paragraph's end has the paragraph's

    uint8_t levelAt(uint32_t unit) const { return levels.empty() ? 0 : levels[unit]; }
    // The start of the next character.
    uint32_t after(uint32_t unit) const {
        for (++unit; !(flags[unit] & unit_flag::kCharacter);) ++unit;
        return unit;
    }
};

class Segmenter {
public:
    explicit Segmenter(TextHost& host) : host_(host) {}

    void segment(Text text, Segments& out);

    size_t bytes() const { return questions_.bytes() + answers_.size(); }
    void clear();

private:
    enum class Question : uint8_t { Flags, Levels };

    // It lasts until the next question.
    std::span<const uint8_t> ask(Question question, Text text);
    uint8_t flagsAtSeam(Text text, uint32_t unit);
    bool standsAlone(Text text, uint32_t unit);
    void segmentStretch(Text text, std::span<uint8_t> flags);
    void findLevels(Text text, Segments& out);

    TextHost& host_;
    TextTable<uint32_t> questions_;  // where each one's answer starts
    std::vector<uint8_t> answers_;
    std::u16string key_;
};

}  // namespace quadrille
