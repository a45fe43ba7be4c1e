// The few classes of character that layout knows without asking the host.
#pragma once

#include "kinds/text/text_table.h"

namespace quadrille::unicode {

inline constexpr char16_t kSoftHyphen = 0xAD;
inline constexpr char16_t kNoBreakSpace = 0xA0;
inline constexpr char16_t kJoiner = 0x200D;
inline constexpr char16_t kIdeographicSpace = 0x3000;
inline constexpr char16_t kObject = 0xFFFC;  // stands for an inline picture

constexpr bool isWithin(char32_t code, char32_t first, char32_t last) {
    return code - first <= last - first;
}
constexpr bool isDigit(char32_t code) {
    return isWithin(code, '0', '9');
}
constexpr bool isAsciiLetter(char32_t code) {
    return isWithin(code | 32U, 'a', 'z');
}
constexpr bool isNewline(char32_t code) {
    return isWithin(code, '\n', '\r') || code == 0x85 || isWithin(code, 0x2028, 0x2029);
}
// A line may break after these, and they hang outside its end.
constexpr bool isSpace(char32_t code) {
    return code == ' ' || code == '\t' || code == kIdeographicSpace;
}
constexpr bool isBlank(char32_t code) {
    return isSpace(code) || code == kNoBreakSpace || isWithin(code, 0x2000, 0x200A) ||
           code == 0x202F || code == 0x205F;
}
// Word spacing and justification widen these.
constexpr bool separatesWords(char32_t code) {
    return code == ' ' || code == kNoBreakSpace;
}
constexpr bool isHan(char32_t code) {
    return isWithin(code, 0x3400, 0x4DBF) || isWithin(code, 0x4E00, 0x9FFF);
}
constexpr bool isKana(char32_t code) {
    return isWithin(code, 0x3041, 0x3096) || isWithin(code, 0x30A1, 0x30FA);
}
constexpr bool isHangul(char32_t code) {
    return isWithin(code, 0xAC00, 0xD7A3);
}
// Justification opens a gap on either side of these.
constexpr bool isFullWidth(char32_t code) {
    return isHan(code) || isWithin(code, 0x3000, 0x30FF) || isWithin(code, 0xFF00, 0xFFEF);
}

// The units of the code point that starts the text.
constexpr Text firstCodePoint(Text text) {
    const bool isPair =
        text.size() > 1 && isWithin(text[0], 0xD800, 0xDBFF) && isWithin(text[1], 0xDC00, 0xDFFF);
    return text.substr(0, isPair ? 2 : 1);
}
constexpr Text lastCodePoint(Text text) {
    const Text pair = firstCodePoint(text.substr(std::max<size_t>(text.size(), 2) - 2));
    return pair.size() == 2 ? pair : text.substr(text.size() - 1);
}
constexpr char32_t codeOf(Text codePoint) {
    if (codePoint.size() == 1) return codePoint[0];
    return 0x10000 + ((codePoint[0] & 0x3FFU) << 10U) + (codePoint[1] & 0x3FFU);
}

}  // namespace quadrille::unicode
