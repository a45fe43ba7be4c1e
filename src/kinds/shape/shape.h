// All that has been painted on a DrawNode. JavaScript appends to its two arrays with no call into
// wasm, and checks every number. Geometry is made from them only when a view needs it.
#pragma once

#include <vector>

#include "kinds/shape/path.h"
#include "material/frame_store.h"

namespace quadrille {

enum class Cap : uint8_t { Butt, Round, Square };
enum class Join : uint8_t { Miter, Round, Bevel };
enum class Align : uint8_t { Center, Inside, Outside };
enum class FillRule : uint8_t { NonZero, EvenOdd };
enum class PaintType : uint8_t { Color, Linear, Radial, Pattern };
// What a gradient shows past its ends.
enum class Spread : uint8_t { Pad, Repeat, Reflect };

// One fill, stroke or shadow.
struct Operation {
    enum class Type : uint8_t { Fill, Stroke, Shadow };

    Type type = Type::Fill;
    FillRule rule = FillRule::NonZero;
    Cap cap = Cap::Butt;
    Join join = Join::Miter;
    Align align = Align::Center;
    PaintType paintType = PaintType::Color;
    bool isOnScreen = false;      // its lengths are in CSS pixels
    bool continues = false;       // its path may begin where the last one ended
    uint32_t color = UINT32_MAX;  // 0xAARRGGBB
    // Places in Shape::numbers. A stroke with no `extras` has the default ones.
    uint32_t first = 0;
    uint32_t end = 0;
    uint32_t paint = 0;
    uint32_t extras = 0;
    double width = 0;  // for a shadow, its blur
};

// These three lie among the numbers, so they have nothing but doubles.
struct PaintSettings {
    double frame;
    double isOpaque;
    double repeats;
    // To the node's space from the paint's. There a linear gradient ends at x = 1, a radial one on
    // the unit circle, and a pattern has its frame's size.
    Affine placement;
    double spread = 0;
    // A radial gradient starts at this x, from 0 to 1, in the paint's space.
    double focus = 0;
};

struct StrokeExtras {
    double miterLimit = 10;
    double hitWidth = 0;
    double dashOffset = 0;
    double dashCount = 0;  // an even number of lengths follow
};

struct ShadowExtras {
    glm::dvec2 offset;
};

struct Pen {
    double width = 1;
    Cap cap = Cap::Butt;
    Join join = Join::Miter;
    double miterLimit = 10;
    std::span<const double> dashes;
    double dashOffset = 0;
    bool isOnScreen = false;

    // How far from the path it can draw.
    double reach() const {
        const double corner = join == Join::Miter ? miterLimit : 1;
        return width / 2 * std::max(corner, cap == Cap::Square ? std::numbers::sqrt2 : 1);
    }
};

class Shape {
public:
    // The first two numbers: how many operations there are, and 1 if it has been cleared since the
    // last survey.
    static constexpr uint32_t kCountAt = 0;
    static constexpr uint32_t kClearedAt = 1;
    static constexpr uint32_t kFirstNumber = 2;

    struct Survey {
        Box bounds;  // around all that it may draw, but for widths on the screen
        glm::dvec2 from;
    };

    // Catches up with JavaScript. The rest holds only after that.
    void survey();

    std::span<const Survey> surveys() const { return surveys_; }
    const Box& bounds() const { return bounds_; }
    // In CSS pixels, how far outside those it may draw or be picked.
    double screenReach() const { return screenReach_; }
    // How far outside them it may be picked, in its own units.
    double hitReach() const { return hitReach_; }

    std::span<const double> numbersOf(const Operation& operation) const {
        return {numbers.data() + operation.first, numbers.data() + operation.end};
    }
    Path pathOf(size_t index) const { return {numbersOf(operations[index]), surveys_[index].from}; }
    // A stroke that is aligned has twice its width, of which the path's region keeps one half.
    Pen penOf(const Operation& stroke) const;
    double hitWidthOf(const Operation& stroke) const {
        return stroke.extras != 0 ? at<StrokeExtras>(stroke.extras).hitWidth : 0;
    }
    template <class T>
    const T& at(uint32_t place) const {
        return *reinterpret_cast<const T*>(&numbers[place]);
    }

    // Their sizes are the room that JavaScript has.
    std::vector<double> numbers;
    std::vector<Operation> operations;
    bool isSmooth = true;
    // Icons come in thousands. While one is small, each of its operations is a single quad.
    bool isIcon = false;
    std::optional<Box> exactBounds;  // once they have been asked for

private:
    Survey surveyOf(const Operation& operation, glm::dvec2 from);

    std::vector<Survey> surveys_;
    Box bounds_;
    float screenReach_ = 0;
    float hitReach_ = 0;
};

}  // namespace quadrille
