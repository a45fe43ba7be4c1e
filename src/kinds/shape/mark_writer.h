// Writes marks, as shaders/mark.vert reads them. Each has a head, which names a style. A style is a
// few texels, and neighbours that are alike share one. Points are floats, from the corner of
// the node's box.
//
//          head's x and y          style
//                                  0: colour, bits, z, w    1                    2
// box      its centre              outset, inset            half size, radii     stroke colour,
// stretch, chords shadow   its centre              the deviation            half size, radii
// stretch line     a point                 width, mitre limit       for a series, see
// measureStrides point    its centre              size                     its height to its width
// cell     column, row and count;  the size of a cell       the grid's origin and unit
//          where its edges are
//
// The four texels before the style of a gradient or a pattern have: its matrix; its offset, image
// and -1 less its Outside; and its frame's picture and untrimmed place. A gradient has its spread
// and focus in place of the Outside. Arrays of colours and sizes follow a style's third texel.
#pragma once

#include "core/color.h"
#include "kinds/shape/coverage_grid.h"
#include "kinds/shape/outline.h"
#include "material/marks.h"

namespace quadrille {

// Across this many pixels, the floats of marks are still good to 1/64 of one.
inline constexpr double kPreciseSpan = 1 << 18;

// The bits of a style. The highest 18 have the levels of scale between which it shows.
namespace mark_style {
inline constexpr uint32_t kBox = 1, kLine = 2, kCell = 3, kShadow = 4, kPoint = 5;
inline constexpr uint32_t kOnScreen = 8, kHard = 16;
inline constexpr uint32_t kPaint = 32, kCap = 128, kJoin = 512;  // each times its enum
inline constexpr uint32_t kHasArrays = 2048, kHasStrides = 4096, kOutline = 8192;
}  // namespace mark_style

// The flags of a line's heads.
namespace line_point {
inline constexpr uint32_t kFirst = Marks::kFirstFlag;
inline constexpr uint32_t kLast = 2 * Marks::kFirstFlag;
inline constexpr uint32_t kOnCurve = 4 * Marks::kFirstFlag;
inline constexpr uint32_t kDot = 8 * Marks::kFirstFlag;  // the next point gives only a direction
}  // namespace line_point

// A view's level rises by four each time that its scale doubles.
struct Levels {
    static constexpr uint32_t kEnd = 511;
    static double of(const glm::dmat2& toPixels) {
        return 2 * std::log2(std::abs(glm::determinant(toPixels))) + 256;
    }

    uint32_t first = 0;
    uint32_t end = kEnd;
};

// From 0xAARRGGBB to a mark's colour.
inline uint32_t markColor(uint32_t argb) {
    return packColor(premultiply(unpackColor(argb)));
}

struct MarkPaint {
    uint32_t color = UINT32_MAX;  // premultiplied RGBA
    bool isHard = false;          // its edges are not smoothed
    PaintType type = PaintType::Color;
    FrameId frame;
    Affine fromNode{1.0};
    Outside wrap = Outside::Clear;
    Spread spread = Spread::Pad;
    double focus = 0;
};

// The stroke of an Outline.
struct Band {
    double outset = 0;
    double inset = 0;
    Join join = Join::Miter;
    bool isOnScreen = false;
};

class MarkWriter {
public:
    // The box has an area.
    void begin(const FrameStore& frames, const Box& box);
    Marks& marks() { return marks_; }
    // For the marks that follow.
    void showAt(Levels levels) { levels_ = levels.first << 14U | levels.end << 23U; }

    void fill(const Outline& outline, const MarkPaint& paint) { box(outline, paint, {}, 0, 0, 0); }
    // One quad for both.
    void fillAndStroke(const Outline& outline, const MarkPaint& paint, const Band& band,
                       uint32_t strokeColor) {
        box(outline, paint, band, strokeColor, 0, 0);
    }
    // With `chords`, each corner takes so many quads, and the hole none.
    void stroke(const Outline& outline, const MarkPaint& paint, const Band& band, uint32_t chords) {
        box(outline, paint, band, 0, chords, mark_style::kOutline);
    }
    void shadow(const Outline& outline, const MarkPaint& paint, double deviation);

    // Each returns a style, for the calls that follow it.
    uint32_t lineStyle(const Pen& pen, const MarkPaint& paint);
    void segment(uint32_t style, glm::dvec2 from, glm::dvec2 to);
    // The second style is for crowded points. `step` is a length of a few pixels.
    void lines(std::array<uint32_t, 2> styles, const Contours& contours, double step);

    // A cell of `size` units is `place` cells from the origin. `units` has their size in the node.
    uint32_t cellStyle(const MarkPaint& paint, glm::dvec2 origin, glm::dvec2 units,
                       glm::ivec2 size);
    // With no pieces it is all covered.
    void cell(uint32_t style, glm::ivec2 place, std::span<const glm::vec4> pieces);
    void cell(uint32_t style, glm::ivec2 place, const Samples& samples);

    // A mark that never shows, so that a node with no other can still be picked.
    void placeholder();

    // These two are for a series, which lays out the rest by itself.
    uint32_t addStyle(const MarkPaint& paint, uint32_t bits, glm::vec2 sizes,
                      std::span<const Marks::Texel> more);
    Marks::Texel headAt(glm::dvec2 point, uint32_t styleAndFlags) const {
        using namespace simd;
        const F32x4 place = narrow(load<F64x2>(&point) - load<F64x2>(&marks_.box.low));
        return std::bit_cast<Marks::Texel>(
            __builtin_shufflevector(std::bit_cast<U32x4>(place), U32x4{styleAndFlags}, 0, 1, 4, 5));
    }

private:
    void box(const Outline& outline, const MarkPaint& paint, const Band& band, uint32_t strokeColor,
             uint32_t chords, uint32_t bits);
    void addPaint(const MarkPaint& paint);

    const FrameStore* frames_ = nullptr;
    Marks marks_;
    uint32_t levels_ = 0;  // as bits of a style
    // The last style of each kind that has a plain colour.
    std::array<std::optional<uint32_t>, 8> lastStyles_;
};

}  // namespace quadrille
