#include "support/block_font.h"

#include "kinds/text/unicode.h"

namespace quadrille::test {
namespace {

bool isHebrew(char16_t unit) {
    return unicode::isWithin(unit, 0x5D0, 0x5EA);
}

bool extendsCharacter(char16_t unit) {
    return unit == 0x301 || unit == unicode::kJoiner || unicode::isWithin(unit, 0xDC00, 0xDFFF);
}

TextMetrics blocksOf(HostFont font, Text text) {
    const auto blocks = text.size() - std::ranges::count_if(text, extendsCharacter);
    const double width = static_cast<double>(blocks) * font.size / 2;
    return {width, {{0, -0.75 * font.size}, {width, 0}}};
}

}  // namespace

void BlockFont::segment(Text word, std::span<uint8_t> flags) {
    using namespace unit_flag;
    ++questions;
    for (size_t i = 0; i < word.size(); ++i) {
        if (i > 0 && extendsCharacter(word[i])) continue;
        const char16_t before = i > 0 ? word[i - 1] : u'a';
        flags[i] = kCharacter;
        if (before == '-' || before == unicode::kSoftHyphen || unicode::isHan(before))
            flags[i] |= kBreak;
        if (i + 1 < word.size() && extendsCharacter(word[i + 1])) flags[i] |= kComplex;
        if (isHebrew(word[i]))
            flags[i] |= kComplex | kCursive | kRightToLeft | (isHebrew(before) ? kJoined : 0);
        if (word[i] == unicode::kSoftHyphen || word[i] < ' ') flags[i] |= kInvisible;
    }
}

void BlockFont::findLevels(Text paragraph, std::span<uint8_t> levels) {
    ++questions;
    const uint8_t own = levels.back() = isHebrew(paragraph[0]) ? 1 : 0;
    std::ranges::transform(paragraph, levels.begin(), [&](char16_t unit) {
        return isHebrew(unit) ? 1 : unit == ' ' ? own : 2 * own;
    });
}

FontExtent BlockFont::measureFont(HostFont font) {
    ++questions;
    return {0.75 * font.size, 0.25 * font.size};
}

TextMetrics BlockFont::measure(HostFont font, Text text, bool /*isRightToLeft*/) {
    ++questions;
    return blocksOf(font, text);
}

bool BlockFont::drawsApart(uint32_t /*font*/, char16_t first, char16_t second) {
    ++questions;
    return first != 'f' || second != 'i';
}

void BlockFont::paint(const PaintJob& job) {
    ++questions;
    ++painted;
    densities.insert(lastDensity = job.density);
    canvas_.resize(size_t{kCanvasSize.x} * kCanvasSize.y);
    const Box ink = blocksOf(job.font, job.text)
                        .ink.grown(glm::dvec2(job.strokeWidth / 2))
                        .transformed(scaleAndMove(glm::dvec2(job.density), job.origin));
    const glm::ivec2 low = glm::clamp(glm::round(ink.low), glm::dvec2(0), glm::dvec2(job.size));
    const glm::ivec2 high = glm::clamp(glm::round(ink.high), glm::dvec2(0), glm::dvec2(job.size));
    for (int y = low.y; y < high.y; ++y) {
        const auto row =
            canvas_.begin() + ptrdiff_t{job.corner.y + y} * kCanvasSize.x + job.corner.x;
        std::fill(row + low.x, row + high.x, job.color);
    }
}

void BlockFont::takePixels(glm::ivec2 size, uint32_t* pixels) {
    ++canvases;
    for (ptrdiff_t y = 0; y < size.y; ++y) {
        const auto row = canvas_.begin() + y * kCanvasSize.x;
        std::copy_n(row, size.x, pixels + y * size.x);
        std::fill_n(row, size.x, 0);
    }
}

}  // namespace quadrille::test
