#include "kinds/text/segmenter.h"

#include "core/reserve.h"
#include "kinds/text/unicode.h"

namespace quadrille {
namespace {

using namespace unicode;
using namespace unit_flag;

// A pile of marks is cut here, so that no piece is endless.
constexpr uint32_t kLongestCharacter = 256;

bool isSeparator(char16_t unit) {
    return isSpace(unit) || isNewline(unit) || unit == kObject;
}

// These come in endless combinations, so they are never taken as part of a word.
bool isSingle(char16_t unit) {
    return isDigit(unit) || (unit > 0x3000 && (isHan(unit) || isKana(unit) || isHangul(unit)));
}

// Another of its kind, which breaks and is ordered in the same way. So a new number or name is no
// new question.
char16_t standIn(char16_t unit) {
    return isDigit(unit) ? u'0' : isHan(unit) ? u'\u4e00' : isHangul(unit) ? u'\uac00' : unit;
}

}  // namespace

void Segmenter::clear() {
    questions_.clear();
    answers_.clear();
}

std::span<const uint8_t> Segmenter::ask(Question question, Text text) {
    key_.resize(text.size());
    std::ranges::transform(text, key_.begin(), standIn);
    const uint32_t index = questions_.intern(hashOf(0, question), key_, [&] {
        const size_t first = answers_.size();
        answers_.resize(first + text.size() + 1);
        const std::span answer = std::span(answers_).subspan(first);
        question == Question::Flags ? host_.segment(key_, answer) : host_.findLevels(key_, answer);
        return static_cast<uint32_t>(first);
    });
    return std::span(answers_).subspan(questions_[index].value, text.size() + 1);
}

// From the two code points that meet there.
uint8_t Segmenter::flagsAtSeam(Text text, uint32_t unit) {
    const auto isPlain = [](char16_t each) { return isDigit(each) || isAsciiLetter(each); };
    if (isPlain(text[unit - 1]) && isPlain(text[unit])) return kCharacter;
    const size_t before = lastCodePoint(text.substr(0, unit)).size();
    const size_t length = before + firstCodePoint(text.substr(unit)).size();
    return ask(Question::Flags, text.substr(unit - before, length))[before];
}

bool Segmenter::standsAlone(Text text, uint32_t unit) {
    return isSingle(text[unit]) &&
           (unit + 1 == text.size() || flagsAtSeam(text, unit + 1) & kCharacter);
}

// It has no separator in it.
void Segmenter::segmentStretch(Text text, std::span<uint8_t> flags) {
    for (uint32_t start = 0, end = 0; start < text.size(); start = end) {
        const uint8_t startsLine = (start == 0 ? flags[0] : flagsAtSeam(text, start)) & kBreak;
        if (standsAlone(text, end++)) {
            flags[start] = kCharacter | kAlone | startsLine;
            continue;
        }
        while (end < text.size() && !standsAlone(text, end)) ++end;
        const Text word = text.substr(start, end - start);
        if (std::ranges::all_of(word, isAsciiLetter)) {
            std::ranges::fill(flags.subspan(start, word.size()), kCharacter);
        } else {
            std::ranges::copy(ask(Question::Flags, word).first(word.size()), &flags[start]);
            for (uint32_t unit = start, length = 0; unit < end; ++unit) {
                if (++length > kLongestCharacter) flags[unit] |= kCharacter | kComplex;
                if (flags[unit] & kCharacter) length = 1;
            }
        }
        flags[start] |= kCharacter | startsLine;
    }
}

void Segmenter::findLevels(Text text, Segments& out) {
    const auto needsOrder = [](uint8_t flags) { return (flags & kRightToLeft) != 0; };
    out.levels.clear();
    if (std::ranges::none_of(out.flags, needsOrder)) return;
    out.levels.resize(text.size() + 1);
    for (size_t start = 0; start < text.size();) {
        const size_t length =
            std::ranges::find_if(text.substr(start), isNewline) - text.begin() - start;
        if (std::ranges::any_of(std::span(out.flags).subspan(start, length), needsOrder))
            std::ranges::copy(ask(Question::Levels, text.substr(start, length)),
                              &out.levels[start]);
        start += length + 1;
    }
}

void Segmenter::segment(Text text, Segments& out) {
    std::vector<uint8_t>& flags = out.flags;
    reserveAtLeast(flags, text.size() + kSpareUnits);
    flags.assign(text.size() + 1, 0);
    for (size_t start = 0, end = 0; start < text.size(); start = end) {
        const char16_t unit = text[end++];
        if (!isSeparator(unit)) {
            while (end < text.size() && !isSeparator(text[end])) ++end;
            segmentStretch(text.substr(start, end - start), std::span(flags).subspan(start));
            continue;
        }
        if (unit == '\r' && text.substr(end).starts_with('\n')) ++end;
        flags[start] = kCharacter | kAlone | (unit == kObject ? kBreak : 0);
        flags[end] = kBreak;
    }
    flags.back() = kCharacter | kAlone;
    findLevels(text, out);
}

}  // namespace quadrille
