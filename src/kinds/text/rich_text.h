// A label's text and styles, as a program gave them. Lengths are in the label's units, and colours
// are 0xAARRGGBB.
#pragma once

#include <memory>

#include "kinds/text/bitmap_font.h"
#include "material/frame_store.h"

namespace quadrille {

struct TextGradient {
    static constexpr size_t kSteps = 256;

    bool isRadial = false;
    // From the top left of the text. Across that space a linear gradient goes from x = 0 to 1, and
    // a radial one fills the unit circle.
    Affine fromText{0.0};
    std::array<uint32_t, kSteps> colors{};  // premultiplied RGBA
    uint64_t hash = 0;

    uint32_t colorAt(glm::dvec2 point) const {
        const glm::dvec2 at = apply(fromText, point);
        const double share = std::clamp(isRadial ? glm::length(at) : at.x, 0.0, 1.0);
        return colors[static_cast<size_t>(share * (kSteps - 1) + 0.5)];
    }
};

struct TextStroke {
    uint32_t color = 0;
    float width = 0;
    TextJoin join = TextJoin::Round;
};

struct TextShadow {
    uint32_t color = 0;
    float blur = 0;  // the standard deviation
    glm::vec2 offset{};

    bool isVisible() const { return color >> 24U != 0; }
    bool operator==(const TextShadow&) const = default;
};

struct InlinePicture {
    FrameId frame;
    glm::vec2 size{};  // a side that is zero follows the other, or the size of the font
};

// The style of the text from `start` to the next span's.
struct Span {
    uint32_t start = 0;
    BitmapFontId bitmap;  // in place of the font's id
    HostFont font;
    double lineHeight = 0;  // zero is the font's own
    float letterSpacing = 0;
    float wordSpacing = 0;
    bool kerns = true;
    bool hasUnderline = false;
    bool hasStrikethrough = false;
    uint32_t color = UINT32_MAX;
    std::shared_ptr<const TextGradient> gradient;  // in place of the colour
    TextStroke stroke;
    TextShadow shadow;
    InlinePicture picture;
};

enum class TextAlign : uint8_t { Start, End, Left, Center, Right, Justify };
enum class Overflow : uint8_t { Grow, Clamp, Ellipsis, Shrink };

struct TextFrame {
    glm::dvec2 limit{Box::kFar};
    glm::dvec2 anchor{};
    uint32_t maxLines = UINT32_MAX;
    TextAlign align = TextAlign::Start;
    Overflow overflow = Overflow::Grow;
};

struct RichText {
    static constexpr uint32_t kMaxSpans = UINT16_MAX;

    std::u16string text;
    // The first is the label's own style. Every line is at least as tall as that makes it.
    std::vector<Span> spans;
    TextFrame frame;
};

}  // namespace quadrille
