// What only a browser can do for text, since it has the fonts and Unicode's tables. Every answer is
// cached, so text that is made of known pieces asks nothing.
#pragma once

#include <span>

#include "core/affine.h"
#include "core/handle.h"
#include "kinds/text/text_table.h"

namespace quadrille {

// What is known of one UTF-16 unit. A character is a grapheme.
namespace unit_flag {
inline constexpr uint8_t kCharacter = 1;     // a character starts here
inline constexpr uint8_t kBreak = 2;         // a line may start here
inline constexpr uint8_t kAlone = 4;         // this character is always a piece by itself
inline constexpr uint8_t kComplex = 8;       // its word can only be shaped whole
inline constexpr uint8_t kCursive = 16;      // it is of a script whose letters join
inline constexpr uint8_t kJoined = 32;       // and it joins the character before it
inline constexpr uint8_t kRightToLeft = 64;  // its paragraph needs ordering
inline constexpr uint8_t kInvisible = 128;
}  // namespace unit_flag

enum class TextJoin : uint8_t { Round, Miter, Bevel };

// How far a stroke may reach outside its letters, in its own widths. Canvas 2D's mitres stop at
// ten.
constexpr double strokeReach(TextJoin join) {
    return join == TextJoin::Miter ? 5 : 0.5;
}

struct HostFont {
    uint32_t id = 0;  // the host's number for a family, weight, style and variant
    double size = 0;
};

struct FontExtent {
    double ascent;
    double descent;
};

struct TextMetrics {
    double advance;
    Box ink;  // from the start of the baseline
};

// Text to draw into one cell of the host's canvas, and nowhere else.
struct PaintJob {
    HostFont font;
    Text text;
    bool isRightToLeft = false;
    uint32_t color = 0;      // 0xAARRGGBB
    double strokeWidth = 0;  // zero fills the letters
    TextJoin join = TextJoin::Round;
    double density = 1;   // texels to a pixel of the font
    glm::dvec2 origin{};  // the start of its baseline, from the cell's corner
    glm::ivec2 corner{};
    glm::ivec2 size{};
};

class TextHost {
public:
    static constexpr glm::ivec2 kCanvasSize{1024, 256};

    virtual ~TextHost() = default;

    // Gives each unit of a word its unit_flags.
    virtual void segment(Text word, std::span<uint8_t> flags) = 0;
    // Gives each unit of a paragraph its bidi level, and then the paragraph's own.
    virtual void findLevels(Text paragraph, std::span<uint8_t> levels) = 0;

    virtual FontExtent measureFont(HostFont font) = 0;
    virtual TextMetrics measure(HostFont font, Text text, bool isRightToLeft) = 0;
    // Whether two letters look the same drawn one by one as together. A ligature does not.
    virtual bool drawsApart(uint32_t font, char16_t first, char16_t second) = 0;

    virtual void paint(const PaintJob& job) = 0;
    // Copies the canvas's top left as RGBA that is not premultiplied, and clears it.
    virtual void takePixels(glm::ivec2 size, uint32_t* pixels) = 0;

    // A label's bitmap font, or else one of its inline pictures, has been destroyed.
    virtual void reportLoss(Slot label, bool isFont) = 0;
};

}  // namespace quadrille
