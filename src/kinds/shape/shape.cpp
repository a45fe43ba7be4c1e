#include "kinds/shape/shape.h"

#include "core/reserve.h"
#include "core/simd.h"
#include "kinds/shape/outline.h"

namespace quadrille {
namespace {

constexpr glm::dvec2 kNoPoint(std::numeric_limits<double>::quiet_NaN());

// Curves count with their control points, and arcs whole unless they are short.
class RoughBounds final : public PathSink {
public:
    void start(glm::dvec2 point) override { last_ = point; }
    void line(glm::dvec2 end) override {
        box.add(std::exchange(last_, end));
        box.add(end);
    }
    void lines(std::span<const double> commands) override {
        auto low = simd::load<simd::F64x2>(&last_);
        simd::F64x2 high = low;
        for (size_t i = 0; i < commands.size(); i += 3) {
            const auto point = simd::load<simd::F64x2>(&commands[i + 1]);
            low = point < low ? point : low;
            high = high < point ? point : high;
        }
        box |= {{low[0], low[1]}, {high[0], high[1]}};
        last_ = {commands.rbegin()[1], commands.back()};
    }
    void cubic(glm::dvec2 first, glm::dvec2 second, glm::dvec2 end) override {
        box.add(first);
        box.add(second);
        line(end);
    }
    void arc(const Arc& arc, glm::dvec2 end) override {
        Box chord{last_, last_};
        chord.add(last_ = end);
        const Box whole = Box{{-1, -1}, {1, 1}}.transformed(arc.placement());
        const double bulge = std::abs(arc.sweep) > kTau / 2 ? 1 : arc.sweep * arc.sweep / 16;
        box |= whole & chord.grown(whole.size() * bulge);
        box |= chord;
    }

    Box box;

private:
    glm::dvec2 last_{};
};

class Unheard final : public PathSink {
    void start(glm::dvec2) override {}
    void line(glm::dvec2) override {}
    void cubic(glm::dvec2, glm::dvec2, glm::dvec2) override {}
    void arc(const Arc&, glm::dvec2) override {}
};

}  // namespace

Pen Shape::penOf(const Operation& stroke) const {
    Pen pen{stroke.align == Align::Center ? stroke.width : 2 * stroke.width, stroke.cap,
            stroke.join};
    pen.isOnScreen = stroke.isOnScreen;
    if (stroke.extras == 0) return pen;
    const auto& extras = at<StrokeExtras>(stroke.extras);
    pen.miterLimit = extras.miterLimit;
    pen.dashOffset = extras.dashOffset;
    pen.dashes = {reinterpret_cast<const double*>(&extras + 1),
                  static_cast<size_t>(extras.dashCount)};
    return pen;
}

void Shape::survey() {
    if (numbers.empty() || std::exchange(numbers[kClearedAt], 0) != 0) {
        surveys_.clear();
        bounds_ = {};
        exactBounds.reset();
        screenReach_ = hitReach_ = 0;
    }
    const size_t count = numbers.empty() ? 0 : static_cast<size_t>(numbers[kCountAt]);
    if (surveys_.size() == count) return;
    exactBounds.reset();
    reserveAtLeast(surveys_, count);
    for (size_t i = surveys_.size(); i < count; ++i) {
        const Operation& operation = operations[i];
        glm::dvec2 from = kNoPoint;
        if (i > 0 && operation.first == operations[i - 1].first &&
            operation.end == operations[i - 1].end) {
            from = surveys_.back().from;
        } else if (i > 0 && operation.continues && operation.first < operation.end) {
            const Verb verb = Command(&numbers[operation.first]).verb;
            Unheard sink;
            if (verb != Verb::Move && verb != Verb::Box && verb != Verb::Ellipse &&
                verb != Verb::Arc)
                from = walkPath(pathOf(i - 1), sink);
        }
        surveys_.push_back(surveyOf(operation, from));
        bounds_ |= surveys_.back().bounds;
    }
}

Shape::Survey Shape::surveyOf(const Operation& operation, glm::dvec2 from) {
    const std::span path = numbersOf(operation);
    Box box;
    bool hasSharpCorners = false;
    if (isOneSegment(path)) {
        box.add({path[1], path[2]});
        box.add({path[4], path[5]});
    } else if (const std::optional<Outline> outline = soleOutlineOf(path)) {
        box = outline->bounds();
    } else {
        RoughBounds sink;
        walkPath({path, from}, sink);
        box = sink.box;
        hasSharpCorners = true;
    }

    if (operation.type == Operation::Type::Shadow) {
        const glm::dvec2 offset = at<ShadowExtras>(operation.extras).offset;
        box = Box{box.low + offset, box.high + offset}.grown(glm::dvec2(1.5 * operation.width));
    } else if (operation.type == Operation::Type::Stroke) {
        Pen pen = penOf(operation);
        if (!hasSharpCorners) pen.join = Join::Round;
        const auto hit = static_cast<float>(hitWidthOf(operation) / 2);
        if (operation.isOnScreen) {
            screenReach_ = std::max({screenReach_, static_cast<float>(pen.reach()), hit});
        } else {
            box = box.grown(glm::dvec2(pen.reach()));
            hitReach_ = std::max(hitReach_, hit);
        }
    }
    return {box, from};
}

}  // namespace quadrille
